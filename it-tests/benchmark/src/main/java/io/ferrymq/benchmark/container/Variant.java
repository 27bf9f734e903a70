package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.Column;
import io.ferrymq.benchmark.Labelled;

/** What gets a JVM of its own: a provider under one set of settings, or the bare disk. */
enum Variant implements Labelled {
    DISK(Column.LIMIT),
    FERRY(Column.FERRY),
    ARTEMIS(Column.ARTEMIS),
    ARTEMIS_TUNED(Column.ARTEMIS),
    ACTIVEMQ(Column.ACTIVEMQ),
    ACTIVEMQ_TUNED(Column.ACTIVEMQ),
    OPENMQ(Column.OPENMQ),
    OPENMQ_NO_SYNCS(Column.OPENMQ_WITHOUT_SYNCS);

    final Column column;

    Variant(Column column) {
        this.column = column;
    }

    static Variant labelled(String label) {
        return Labelled.find(Variant.class, label);
    }

    boolean canRun(Row row) {
        if (row.api() == Row.Api.BATCH) {
            return this == FERRY;
        }
        return this == DISK ? row.work() == Row.Work.DRAIN : hasContext() || row.api() != Row.Api.CONTEXT;
    }

    /** ActiveMQ's adapter throws from {@code createContext}. */
    boolean hasContext() {
        return column != Column.ACTIVEMQ;
    }
}

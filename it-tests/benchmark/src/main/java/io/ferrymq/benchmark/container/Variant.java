package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.Column;
import io.ferrymq.benchmark.Labelled;
import io.ferrymq.benchmark.messages.Form;

/** What gets a JVM of its own: a provider under one set of settings, the bare disk, or the server with an adapter that does nothing. */
enum Variant implements Labelled {
    DISK(Column.LIMIT),
    SERVER(Column.LIMIT),
    FERRY(Column.FERRY),
    FERRY_SCRAPED(Column.FERRY_SCRAPED),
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
            return this == FERRY || this == FERRY_SCRAPED;
        }
        return switch (this) {
            case DISK -> row.work() == Row.Work.DRAIN;
            // With an injected context its rate falls from trial to trial, to below Ferry's, and so is no limit.
            case SERVER -> row.work() != Row.Work.DRAIN && row.api() != Row.Api.CONTEXT;
            // Neither adapter keeps a group in order, and ActiveMQ's throws from createContext.
            case ACTIVEMQ, ACTIVEMQ_TUNED -> row.form() != Form.GROUPED && row.api() != Row.Api.CONTEXT;
            case OPENMQ, OPENMQ_NO_SYNCS -> row.form() != Form.GROUPED;
            case FERRY, FERRY_SCRAPED, ARTEMIS, ARTEMIS_TUNED -> true;
        };
    }
}

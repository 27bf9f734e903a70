package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.Column;
import java.util.Locale;

/** What gets JVMs of its own: a provider under one set of settings, or the bare disk and network. */
enum Variant {
    LIMITS(Column.LIMIT),
    FERRY(Column.FERRY),
    ARTEMIS(Column.ARTEMIS),
    ARTEMIS_NIO(Column.ARTEMIS),
    ARTEMIS_ASYNCIO(Column.ARTEMIS),
    ACTIVEMQ(Column.ACTIVEMQ),
    ACTIVEMQ_TUNED(Column.ACTIVEMQ);

    final Column column;

    Variant(Column column) {
        this.column = column;
    }

    static Variant labelled(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}

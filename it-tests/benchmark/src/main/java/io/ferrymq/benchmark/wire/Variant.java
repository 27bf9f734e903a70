package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.Column;
import io.ferrymq.benchmark.Labelled;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.peers.Libaio;
import java.util.List;
import java.util.stream.Stream;
import org.apache.activemq.artemis.core.server.JournalType;

/** What gets JVMs of its own: a provider under one set of settings, or the bare disk and network. */
public enum Variant implements Labelled {
    LIMITS(Column.LIMIT),
    FERRY(Column.FERRY),
    FERRY_SCRAPED(Column.FERRY_SCRAPED),
    ARTEMIS(Column.ARTEMIS),
    ARTEMIS_NIO(Column.ARTEMIS),
    ARTEMIS_ASYNCIO(Column.ARTEMIS),
    ACTIVEMQ(Column.ACTIVEMQ),
    ACTIVEMQ_TUNED(Column.ACTIVEMQ);

    public final Column column;

    Variant(Column column) {
        this.column = column;
    }

    public static Variant labelled(String label) {
        return Labelled.find(Variant.class, label);
    }

    /** The labels of those that have a broker. */
    public static List<String> providers() {
        return Stream.of(values())
                .filter(variant -> variant != LIMITS)
                .map(Variant::label)
                .toList();
    }

    /** For a tuned variant of Artemis. */
    public JournalType tunedJournal() {
        return this == ARTEMIS_NIO ? JournalType.NIO : JournalType.ASYNCIO;
    }

    /** A line for a table's legend, or nothing if every variant can run. */
    public static String noteOnLeftOut(Options options) {
        return ARTEMIS_ASYNCIO.canRunHere(options)
                ? ""
                : "Artemis's ASYNCIO journal was left out, since libaio is not installed.\n";
    }

    public boolean canRunHere(Options options) {
        return this != ARTEMIS_ASYNCIO || Libaio.isUsable(options.path("directory"));
    }
}

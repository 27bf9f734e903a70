package io.ferrymq.benchmark.bridge;

import io.ferrymq.benchmark.Labelled;
import io.ferrymq.benchmark.Options;
import java.util.List;
import java.util.stream.Stream;

/** A row of the table, and the name of its queue in both brokers. {@link Crossing} has its work. */
enum Row implements Labelled {
    BRIDGE_BACKLOG(1024, 20_000),
    /** Artemis still sends these whole, and not as large messages. */
    BRIDGE_BACKLOG_64K(64 << 10, 1_000),
    BRIDGE_LIVE_16(1024, 2_000);

    final int bodyBytes;

    /** The size of the first trial. */
    final int minMessages;

    Row(int bodyBytes, int minMessages) {
        this.bodyBytes = bodyBytes;
        this.minMessages = minMessages;
    }

    static List<Row> chosen(Options options) {
        return options.chosen("rows", List.of(values()), Row::label);
    }

    static List<String> labels() {
        return Stream.of(values()).map(Row::label).toList();
    }
}

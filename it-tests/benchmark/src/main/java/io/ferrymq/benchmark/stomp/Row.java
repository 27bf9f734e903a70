package io.ferrymq.benchmark.stomp;

import io.ferrymq.benchmark.Labelled;
import io.ferrymq.benchmark.Options;
import java.util.List;

/** A row of the table. {@link RowLoad} has its work. */
enum Row implements Labelled {
    STOMP_1(1, 500),
    STOMP_16(16, 2_000),
    STOMP_STRICT_1(1, 500),
    STOMP_STRICT_16(16, 2_000),
    STOMP_PIPELINED(1, 5_000),
    STOMP_TRANSACTED_100(1, 5_000),
    STOMP_NONPERSISTENT(1, 20_000),
    HTTP_1(1, 500),
    HTTP_16(16, 2_000),
    HTTP_KEYS_1(1, 500),
    HTTP_KEYS_16(16, 2_000);

    final int producers;

    /** The size of the first trial. */
    final int minMessages;

    Row(int producers, int minMessages) {
        this.producers = producers;
        this.minMessages = minMessages;
    }

    static List<Row> chosen(Options options) {
        return options.chosen("rows", List.of(values()), Row::label);
    }

    boolean isHttp() {
        return name().startsWith("HTTP");
    }

    /** Whether each message waits for a round trip and a sync of its own producer's, whatever the broker. */
    boolean hasLimit() {
        return isHttp() || this == STOMP_1 || this == STOMP_STRICT_1;
    }
}

package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.Labelled;
import io.ferrymq.benchmark.Options;
import java.util.List;

/** A row of the table. {@link RowLoad} has its work. */
enum Row implements Labelled {
    SEND_ONLY(2, 500, new Waits(1, 1)),
    PERSISTENT_1(2, 500, new Waits(1, 1)),
    PERSISTENT_16(2, 2_000),
    STRICT_1(2, 500, new Waits(1, 1)),
    STRICT_16(2, 2_000),
    TRANSACTED_100(4, 5_000),
    NONPERSISTENT(3, 20_000),
    FANOUT_10(3, 50_000),
    XA_RELAY(2, 1_000),
    REQUEST_REPLY(2, 500, new Waits(2, 0)),
    SELECTORS(3, 10_000),
    LARGE(2, 10);

    /** What each message must wait for, one after another, whatever the provider. */
    record Waits(int roundTrips, int syncs) {
        static final Waits NONE = new Waits(0, 0);

        double limitPerSecond(double roundTripsPerSecond, double syncsPerSecond) {
            return 1 / (roundTrips / roundTripsPerSecond + syncs / syncsPerSecond);
        }
    }

    /** The multiple of the best peer that Ferry should reach. */
    final double target;

    /** The size of the first trial. */
    final int minMessages;

    @SuppressWarnings("ImmutableEnumChecker") // A record of two numbers.
    final Waits waits;

    Row(double target, int minMessages) {
        this(target, minMessages, Waits.NONE);
    }

    Row(double target, int minMessages, Waits waits) {
        this.target = target;
        this.minMessages = minMessages;
        this.waits = waits;
    }

    static List<Row> chosen(Options options) {
        return options.chosen("rows", List.of(values()), Row::label);
    }

    boolean hasLimit() {
        return !waits.equals(Waits.NONE);
    }

    int bodyBytes() {
        return this == LARGE ? 10 << 20 : 1024;
    }

    /** What a message counts for in the table: its megabytes if it is large, and otherwise one. */
    double unitsPerMessage() {
        return this == LARGE ? bodyBytes() / 1e6 : 1;
    }
}

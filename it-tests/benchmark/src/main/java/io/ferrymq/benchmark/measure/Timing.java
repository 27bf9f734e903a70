package io.ferrymq.benchmark.measure;

import java.time.Duration;

/** How long a number of messages took. */
public record Timing(long messages, Duration elapsed) {
    static final Timing NONE = new Timing(0, Duration.ZERO);

    public double perSecond() {
        return messages * 1e9 / elapsed.toNanos();
    }

    Timing plus(Timing other) {
        return new Timing(messages + other.messages, elapsed.plus(other.elapsed));
    }
}

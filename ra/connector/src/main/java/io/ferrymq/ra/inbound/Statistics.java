package io.ferrymq.ra.inbound;

import java.time.Instant;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What one bean has done since it was activated. Thread-safe. */
final class Statistics {
    private static final double NANOS_PER_MILLI = 1e6;

    record Failure(String description, Instant time) {}

    final LongAdder handled = new LongAdder();
    final LongAdder failed = new LongAdder();
    private final LongAdder calls = new LongAdder();
    private final LongAdder totalNanos = new LongAdder();
    private final LongAccumulator longestNanos = new LongAccumulator(Math::max, 0);
    volatile @Nullable Failure lastFailure;

    /** Counts one call, with a description of its failure if it had one. */
    void note(int messages, long nanos, @Nullable String failure) {
        calls.increment();
        totalNanos.add(nanos);
        longestNanos.accumulate(nanos);
        if (failure == null) {
            handled.add(messages);
        } else {
            lastFailure = new Failure(failure, Instant.now());
            failed.add(messages);
        }
    }

    double meanLatencyMillis() {
        return totalNanos.sum() / NANOS_PER_MILLI / Math.max(calls.sum(), 1);
    }

    double maxLatencyMillis() {
        return longestNanos.get() / NANOS_PER_MILLI;
    }
}

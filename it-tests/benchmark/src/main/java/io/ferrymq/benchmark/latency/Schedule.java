package io.ferrymq.benchmark.latency;

import io.ferrymq.benchmark.cases.Pace;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * Sends at a fixed rate, and times each message from when it should have been sent. A provider that holds up a sender
 * is thus charged for every message that had to wait behind it. Safe for any thread.
 */
final class Schedule implements Pace {
    private static final long NOT_STARTED = Long.MIN_VALUE;
    private static final int SIGNIFICANT_DIGITS = 3;

    private final double intervalNanos;
    private final int firstTimed;
    private final AtomicLong startNanos = new AtomicLong(NOT_STARTED);
    private final Histogram nanos = new ConcurrentHistogram(TimeUnit.HOURS.toNanos(1), SIGNIFICANT_DIGITS);

    /** The messages before {@code firstTimed} only settle the new connections. */
    Schedule(double perSecond, int firstTimed) {
        this.firstTimed = firstTimed;
        intervalNanos = 1e9 / perSecond;
    }

    /** Parks, since a sender that spun would take a core from the provider. */
    @Override
    public void awaitTurn(int number) {
        startNanos.compareAndSet(NOT_STARTED, System.nanoTime());
        for (long late = lateNanos(number); late < 0; late = lateNanos(number)) {
            LockSupport.parkNanos(-late);
        }
    }

    @Override
    public void arrived(int number) {
        if (number >= firstTimed) {
            nanos.recordValue(lateNanos(number));
        }
    }

    double microsAt(double percentile) {
        return nanos.getValueAtPercentile(percentile) / 1e3;
    }

    private long lateNanos(int number) {
        return System.nanoTime() - startNanos.get() - (long) (number * intervalNanos);
    }
}

package io.ferrymq.jms.message;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;

/**
 * Measures how long its thread has worked, which neither a pause nor a busy machine adds to. That clock is slow to read, so
 * it is read only ten times a second, and work that ends sooner never reads it. Owned by the thread that made it.
 */
final class ProcessorTime {
    private static final long INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long UNKNOWN = -1;

    private long lookedAt = System.nanoTime();
    private long firstReading = UNKNOWN;
    private long millisUsed;

    /** Leaves out the first interval. */
    long millisUsed() {
        long now = System.nanoTime();
        if (now - lookedAt >= INTERVAL_NANOS) {
            lookedAt = now;
            long reading = read();
            firstReading = firstReading == UNKNOWN ? reading : firstReading;
            millisUsed = TimeUnit.NANOSECONDS.toMillis(reading - firstReading);
        }
        return millisUsed;
    }

    /** A virtual thread has no clock of its own, so all the time that passes must count. */
    private static long read() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long nanos = threads.isCurrentThreadCpuTimeSupported() ? threads.getCurrentThreadCpuTime() : UNKNOWN;
        return nanos == UNKNOWN ? System.nanoTime() : nanos;
    }
}

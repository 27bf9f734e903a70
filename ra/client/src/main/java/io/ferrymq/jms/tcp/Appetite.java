package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.wire.Command;
import java.util.concurrent.TimeUnit;

/**
 * Decides how many messages a consumer should have at hand: about as many as it gets through in a moment, and
 * while its credit travels. A slow or new consumer therefore has none, and takes one at a time. Owned by its {@link RemoteFeed}.
 */
final class Appetite {
    private static final long MOMENT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int MOST_MESSAGES = 4096;

    private int window;
    private long streak;
    private int takenSinceReport;
    private long bytesSinceReport;
    private long reportedAt = System.nanoTime();

    int window() {
        return window;
    }

    /** Counts a message, and tells whether the broker should now hear of it and of the new window. */
    boolean took(int bytes, long roundTripNanos) {
        streak++;
        takenSinceReport++;
        bytesSinceReport += bytes;
        if (takenSinceReport < window / 2 && bytesSinceReport < Command.Credit.PREFETCH_BYTES / 2) {
            return false;
        }
        long now = System.nanoTime();
        // Two round trips, so that a window which is all that limits the rate doubles.
        long atThisRate = takenSinceReport * (MOMENT_NANOS + 2 * roundTripNanos) / Math.max(now - reportedAt, 1);
        window = (int) Math.min(Math.min(atThisRate, streak / 2), MOST_MESSAGES);
        startPeriod(now);
        return true;
    }

    /** Asks for one message if none is asked for, and tells whether that was so. */
    boolean demand() {
        if (window > 0) {
            return false;
        }
        window = 1;
        return true;
    }

    void reset() {
        window = 0;
        streak = 0;
        startPeriod(System.nanoTime());
    }

    private void startPeriod(long now) {
        takenSinceReport = 0;
        bytesSinceReport = 0;
        reportedAt = now;
    }
}

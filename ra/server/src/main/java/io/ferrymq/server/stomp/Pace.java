package io.ferrymq.server.stomp;

import java.util.concurrent.TimeUnit;

/**
 * Judges how many messages an idle subscriber may be given while a queue's other subscribers get none. One write then
 * serves them all, but what is sent cannot be called back, so it is no more than twice what the subscriber has just
 * settled in a moment.
 */
final class Pace {
    private static final long MOMENT_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final int MOST_AT_ONCE = 32;

    private long busySince;
    private long given;
    private int share = 1;

    void delivered() {
        if (given++ == 0) {
            busySince = System.nanoTime();
        }
    }

    void allSettled() {
        boolean quick = given > 0 && System.nanoTime() - busySince < MOMENT_NANOS;
        share = quick ? 2 * (int) Math.min(given, MOST_AT_ONCE / 2) : 1;
        given = 0;
    }

    int share() {
        return given == 0 ? share : 1;
    }
}

package io.ferrymq.jms;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Wakes a thread that waits for something to change. A ring is kept until it is heard, and never blocks. */
final class Bell {
    private final Semaphore rings = new Semaphore(0);

    void ring() {
        if (rings.availablePermits() == 0) {
            rings.release();
        }
    }

    /** Returns when the bell has rung or the time is up. The caller then looks for itself. */
    void await(long timeoutNanos) throws InterruptedException {
        if (rings.tryAcquire(timeoutNanos, TimeUnit.NANOSECONDS)) {
            rings.drainPermits();
        }
    }
}

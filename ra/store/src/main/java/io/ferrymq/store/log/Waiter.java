package io.ferrymq.store.log;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A thread that waits for a sync. It waits through interrupts, because it must learn the outcome. */
final class Waiter {
    static final Duration STALL = Duration.ofSeconds(5);

    final long ticket;
    /** How long it waits for other callers before it leads, if that is its job. */
    long patienceNanos;

    private final Thread thread = Thread.currentThread();
    private volatile boolean woken;

    Waiter(long ticket) {
        this.ticket = ticket;
    }

    /** Runs the callback whenever the wait has become a stall. */
    void await(Runnable onStall) {
        long start = System.nanoTime();
        boolean interrupted = false;
        while (!woken) {
            LockSupport.parkNanos(this, STALL.toNanos());
            if (!woken && System.nanoTime() - start >= STALL.toNanos()) {
                onStall.run();
            }
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            thread.interrupt();
        }
    }

    /** May return early for no reason. */
    void awaitAtMost(long nanos) {
        LockSupport.parkNanos(this, nanos);
    }

    void wake() {
        woken = true;
        LockSupport.unpark(thread);
    }
}

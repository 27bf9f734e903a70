package io.ferrymq.store.log;

import java.util.concurrent.locks.LockSupport;

/** A thread that waits for a sync. It waits through interrupts, because it must learn the outcome. */
final class Waiter {
    final long ticket;
    private final Thread thread = Thread.currentThread();
    private volatile boolean woken;

    Waiter(long ticket) {
        this.ticket = ticket;
    }

    void await() {
        boolean interrupted = false;
        while (!woken) {
            LockSupport.park(this);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            thread.interrupt();
        }
    }

    void wake() {
        woken = true;
        LockSupport.unpark(thread);
    }
}

package io.ferrymq.ra.inbound;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Counts a bean's sessions, and how many there may be. The monitor guards the counts, which can be read without it. */
final class Crew {
    private final IntSupplier allowed;

    /** Lowered for a while when the server can take no more. */
    private volatile int ceiling = Integer.MAX_VALUE;
    /** Sessions that have been scheduled and have not ended. */
    private volatile int hired;
    /** Of those, the ones that have an endpoint and may hold a message. */
    private int working;

    private boolean frozen;
    private boolean abandoned;
    private volatile boolean stopped;

    Crew(IntSupplier allowed) {
        this.allowed = allowed;
    }

    boolean hasRoom() {
        return hired < Math.min(ceiling, allowed.getAsInt()) && !stopped;
    }

    /** Tells whether there are more sessions than may run. */
    boolean isTooLarge() {
        return hired > allowed.getAsInt();
    }

    boolean mayDeliver() {
        return allowed.getAsInt() > 0 && !stopped;
    }

    /** Hires one session, whatever is allowed, unless there is one. */
    synchronized boolean tryHireAlone() {
        if (hired > 0 || stopped) {
            return false;
        }
        hired = 1;
        return true;
    }

    synchronized int working() {
        return working;
    }

    synchronized boolean tryHire() {
        if (!hasRoom()) {
            return false;
        }
        hired = hired + 1;
        return true;
    }

    synchronized void leave() {
        hired = hired - 1;
    }

    /** Returns false if the bean has stopped. */
    synchronized boolean beginWork() {
        working += stopped ? 0 : 1;
        return !stopped;
    }

    synchronized void endWork() {
        working--;
        notifyAll();
    }

    /** Allows no more sessions than there are now, and tells whether the caller is the one who must thaw. */
    synchronized boolean freeze() {
        ceiling = Math.min(ceiling, hired);
        boolean first = !frozen;
        frozen = true;
        return first;
    }

    synchronized void thaw() {
        frozen = false;
        ceiling = Integer.MAX_VALUE;
    }

    synchronized void stop() {
        stopped = true;
    }

    /** Ends the wait for those that are working. */
    synchronized void abandon() {
        abandoned = true;
        notifyAll();
    }

    boolean isStopped() {
        return stopped;
    }

    /** Returns false if the time ran out, or the caller was interrupted. */
    synchronized boolean awaitNoneWorking(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            for (long left = patience.toNanos();
                    working > 0 && left > 0 && !abandoned;
                    left = deadline - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return working == 0 || abandoned;
    }
}

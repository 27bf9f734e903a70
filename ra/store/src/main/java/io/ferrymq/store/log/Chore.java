package io.ferrymq.store.log;

import io.ferrymq.store.Scheduler;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Background work that runs when it is asked for, one run at a time, so that an idle store uses no CPU. The monitor is
 * held during a run, which lets {@link #stop} wait for it.
 */
final class Chore {
    interface Step {
        /** Does some of the work, and tells whether there is more. */
        boolean run() throws IOException;
    }

    private final Scheduler scheduler;
    private final long delayMillis;
    private final Health health;
    private final Step step;
    /** Stays set through a run, so that a second run never occupies another thread just to wait for it. */
    private final AtomicBoolean active = new AtomicBoolean();

    private volatile boolean wanted;
    private volatile boolean stopped;

    Chore(Scheduler scheduler, long delayMillis, Health health, Step step) {
        this.scheduler = scheduler;
        this.delayMillis = delayMillis;
        this.health = health;
        this.step = step;
    }

    void request() {
        if (!wanted) {
            wanted = true;
        }
        if (!active.get() && active.compareAndSet(false, true)) {
            scheduler.schedule(this::run, delayMillis);
        }
    }

    @SuppressWarnings("EmptyBlock")
    void stop() {
        stopped = true;
        synchronized (this) {
            // A run that had begun has now ended.
        }
    }

    private synchronized void run() {
        wanted = false;
        try {
            boolean more = !stopped && !health.hasFailed() && step.run();
            active.set(false);
            if (more || wanted) {
                request();
            }
        } catch (IOException | RuntimeException | Error e) {
            health.fail(e);
        }
    }
}

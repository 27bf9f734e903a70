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
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private volatile boolean stopped;

    Chore(Scheduler scheduler, long delayMillis, Health health, Step step) {
        this.scheduler = scheduler;
        this.delayMillis = delayMillis;
        this.health = health;
        this.step = step;
    }

    void request() {
        if (!scheduled.get() && scheduled.compareAndSet(false, true)) {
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
        scheduled.set(false);
        try {
            if (!stopped && !health.hasFailed() && step.run()) {
                request();
            }
        } catch (IOException | RuntimeException e) {
            health.fail(e);
        }
    }
}

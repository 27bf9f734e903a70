package io.ferrymq.broker.embedded;

import io.ferrymq.store.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Real time, which a test can skip forward. Thread-safe. */
final class SkippingScheduler implements Scheduler, AutoCloseable {
    private final ThreadScheduler real = new ThreadScheduler();
    private final Set<Runnable> pending = ConcurrentHashMap.newKeySet();
    private final AtomicLong skippedMillis = new AtomicLong();

    /** While it is set, what is scheduled waits for a {@link #skip}. */
    volatile boolean standsStill;

    /** Runs all that is scheduled, so the time must be longer than any delay. */
    void skip(Duration time) {
        skippedMillis.addAndGet(time.toMillis());
        List.copyOf(pending).forEach(Runnable::run);
    }

    @Override
    public long now() {
        return real.now() + skippedMillis.get();
    }

    @Override
    public void schedule(Runnable task, long delayMillis) {
        Runnable once = new Runnable() {
            @Override
            public void run() {
                if (pending.remove(this)) {
                    task.run();
                }
            }
        };
        pending.add(once);
        if (!standsStill) {
            real.schedule(once, delayMillis);
        }
    }

    @Override
    public void close() {
        real.close();
    }
}

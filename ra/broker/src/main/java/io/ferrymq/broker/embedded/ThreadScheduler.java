package io.ferrymq.broker.embedded;

import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.store.Scheduler;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Real time, and two threads: the store's upkeep may occupy one for a while, and the other keeps timers punctual. */
public final class ThreadScheduler implements Scheduler, AutoCloseable {
    private final DaemonThreads threads = new DaemonThreads("ferry-broker");
    private final ScheduledExecutorService timer = threads.newTimer(2);

    @Override
    public long now() {
        return System.currentTimeMillis();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Tasks report their own failures.
    public void schedule(Runnable task, long delayMillis) {
        timer.schedule(task, delayMillis, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        timer.shutdown();
        threads.join();
    }
}

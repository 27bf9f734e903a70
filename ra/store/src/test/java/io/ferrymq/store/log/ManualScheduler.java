package io.ferrymq.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.store.Scheduler;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Runs background tasks only when the test says so. */
final class ManualScheduler implements Scheduler {
    private final Deque<Runnable> tasks = new ConcurrentLinkedDeque<>();

    @Override
    public long now() {
        return 0;
    }

    @Override
    public void schedule(Runnable task, long delayMillis) {
        tasks.add(task);
    }

    boolean runOne() {
        Runnable task = tasks.poll();
        if (task != null) {
            task.run();
        }
        return task != null;
    }

    void runUntilIdle() {
        for (int count = 0; runOne(); count++) {
            assertThat(count).as("tasks before the store falls idle").isLessThan(10_000);
        }
    }
}

package io.ferrymq.store.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.store.Scheduler;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Runs background tasks only when the test says so. */
final class ManualScheduler implements Scheduler {
    private record Task(Runnable work, long delayMillis) {}

    private final Deque<Task> tasks = new ConcurrentLinkedDeque<>();

    @Override
    public long now() {
        return 0;
    }

    @Override
    public void schedule(Runnable task, long delayMillis) {
        tasks.add(new Task(task, delayMillis));
    }

    boolean runOne() {
        return runOneDueWithin(Long.MAX_VALUE);
    }

    void runUntilIdle() {
        runAllDueWithin(Long.MAX_VALUE);
    }

    /** Leaves those that asked for a longer delay. */
    void runAllDueWithin(long millis) {
        for (int count = 0; runOneDueWithin(millis); count++) {
            assertThat(count).as("tasks before the store falls idle").isLessThan(10_000);
        }
    }

    private boolean runOneDueWithin(long millis) {
        Optional<Task> due = takeOneDueWithin(millis);
        due.ifPresent(task -> task.work().run());
        return due.isPresent();
    }

    private synchronized Optional<Task> takeOneDueWithin(long millis) {
        Optional<Task> due =
                tasks.stream().filter(task -> task.delayMillis() <= millis).findFirst();
        due.ifPresent(tasks::remove);
        return due;
    }
}

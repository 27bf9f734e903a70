package io.ferrymq.simulation.machine;

import io.ferrymq.simulation.support.Invariant;
import java.util.PriorityQueue;

/** Time, which passes only when it is told to, and the tasks that background threads would run. */
public final class Clock {
    private static final long START_MILLIS = 1_800_000_000_000L;
    private static final int MOST_TASKS_AT_A_TIME = 10_000;

    private record Task(long due, long number, Runnable work) implements Comparable<Task> {
        @Override
        public int compareTo(Task other) {
            return due != other.due ? Long.compare(due, other.due) : Long.compare(number, other.number);
        }
    }

    private final PriorityQueue<Task> tasks = new PriorityQueue<>();
    private long now = START_MILLIS;
    private long lastNumber;

    Clock() {}

    /** Every task that was due before this time has run. One that is due at this very time may not have. */
    public long now() {
        return now;
    }

    public void advance(long millis) {
        long until = now + millis;
        for (int count = 0; !tasks.isEmpty() && tasks.element().due() < until; count++) {
            Invariant.DRAINING_GIVES_THE_DISK_BACK.check(
                    count < MOST_TASKS_AT_A_TIME, () -> "the background work never comes to an end");
            now = tasks.element().due();
            runDueTask();
        }
        now = until;
    }

    public void runDueTask() {
        if (!tasks.isEmpty() && tasks.element().due() <= now) {
            tasks.remove().work().run();
        }
    }

    /** The task is forgotten if the process ends first. */
    public void schedule(Runnable work, long delayMillis) {
        tasks.add(new Task(now + delayMillis, ++lastNumber, work));
    }

    void forgetTasks() {
        tasks.clear();
    }
}

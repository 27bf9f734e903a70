package io.ferrymq.store;

/** Time and background threads, passed in so that the real code can run under a simulated clock. */
public interface Scheduler {

    /** Returns the time in epoch milliseconds. */
    long now();

    /** Runs the task on a background thread after the delay, unless the scheduler has stopped by then. */
    void schedule(Runnable task, long delayMillis);
}

package io.ferrymq.ra.inbound;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Starts probes at growing intervals, for as long as they are wanted. The monitor guards whether one is due. */
final class Prober {
    private static final long FIRST_INTERVAL_MILLIS = 250;
    private static final long LONGEST_INTERVAL_MILLIS = 4000;

    private final ScheduledExecutorService timer;
    private final BooleanSupplier wanted;
    private final Runnable probe;
    private boolean due;

    Prober(ScheduledExecutorService timer, BooleanSupplier wanted, Runnable probe) {
        this.timer = timer;
        this.wanted = wanted;
        this.probe = probe;
    }

    synchronized void startIfWanted() {
        if (!due) {
            scheduleIfWanted(FIRST_INTERVAL_MILLIS);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task throws nothing.
    private synchronized void scheduleIfWanted(long intervalMillis) {
        due = wanted.getAsBoolean();
        if (due) {
            timer.schedule(() -> run(intervalMillis), intervalMillis, TimeUnit.MILLISECONDS);
        }
    }

    private void run(long intervalMillis) {
        if (wanted.getAsBoolean()) {
            probe.run();
        }
        scheduleIfWanted(Math.min(2 * intervalMillis, LONGEST_INTERVAL_MILLIS));
    }
}

package io.ferrymq.broker.ledger;

import io.ferrymq.store.Scheduler;
import java.io.IOException;

/** Gives an action a turn at the earliest time that it has been set for. Guarded by {@link Turns}. */
public final class Alarm {
    private static final long UNSET = Long.MAX_VALUE;
    /** Waking now and then notices a clock that was set forward. */
    private static final long LONGEST_SLEEP_MILLIS = 60_000;

    private final Turns turns;
    private final Scheduler scheduler;
    private final Action action;
    private long ringTime = UNSET;

    Alarm(Turns turns, Scheduler scheduler, Action action) {
        this.turns = turns;
        this.scheduler = scheduler;
        this.action = action;
    }

    /** The alarm may ring early, so the action sets it again for whatever is not due. */
    public void ringBy(long time) {
        if (time >= ringTime) {
            return;
        }
        long now = scheduler.now();
        long delay = Math.min(Math.max(time - now, 0), LONGEST_SLEEP_MILLIS);
        long due = Math.min(time, now + delay);
        ringTime = due;
        scheduler.schedule(() -> turns.runIfRunning(() -> ring(due)), delay);
    }

    private void ring(long due) throws IOException {
        if (due == ringTime) {
            ringTime = UNSET;
            action.run();
        }
    }
}

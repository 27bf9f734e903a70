package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.link.Receipt;
import org.jspecify.annotations.Nullable;

/**
 * Lets a message that fails its last attempt step aside, so that others have the time to show whether there is an outage.
 * Guarded by its {@link Breaker}'s monitor, but for {@link #noteSuccess}.
 */
final class Reprieves {
    private static final long SHORTEST_MILLIS = 1000;
    private static final long LONGEST_MILLIS = 600_000;

    private final int failuresToTrip;

    private long slowestFailureMillis;

    /** By {@link System#nanoTime}. */
    private volatile long lastSuccessBegan = System.nanoTime();

    /** Raised when a pause ends, which outdates the reprieves before it. */
    private long pause = 1;

    Reprieves(int failuresToTrip) {
        this.failuresToTrip = failuresToTrip;
    }

    /**
     * Returns how long the message should step aside, or {@link Receipt#NOT_EXCUSED} if the others have had their time.
     *
     * @param holdsUpOthers whether messages wait behind this one, so that their not failing means nothing; then only
     *     another's success shows that there is no outage
     */
    int millisFor(@Nullable Suspect suspect, boolean holdsUpOthers) {
        int needed = (int) Math.min(Math.max(failuresToTrip * slowestFailureMillis, SHORTEST_MILLIS), LONGEST_MILLIS);
        if (suspect == null) {
            return needed;
        }
        boolean hasHadIt = holdsUpOthers
                ? lastSuccessBegan - suspect.lastFailureTime > 0
                : suspect.pause == pause && 2L * suspect.reprieveMillis >= needed;
        return hasHadIt || suspect.isBad() ? Receipt.NOT_EXCUSED : needed;
    }

    void noteFailure(Suspect suspect, long tookMillis, int reprieveMillis) {
        suspect.reprieveMillis = reprieveMillis;
        suspect.pause = pause;
        slowestFailureMillis = Math.max(slowestFailureMillis, tookMillis);
    }

    void noteSuccess(long beganNanos) {
        lastSuccessBegan = beganNanos;
    }

    void endStreak(boolean ledToAPause) {
        pause += ledToAPause ? 1 : 0;
        slowestFailureMillis = 0;
    }
}

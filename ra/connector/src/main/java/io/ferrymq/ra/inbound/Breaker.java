package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.link.Receipt;
import org.jspecify.annotations.Nullable;

/**
 * Tells an outage from bad messages. It trips when enough different messages fail in a row, and is reset by any success.
 * The monitor guards changes.
 */
final class Breaker {
    private static final long SHORTEST_REPRIEVE_MILLIS = 1000;
    private static final long LONGEST_REPRIEVE_MILLIS = 600_000;

    /** A message that fails again after this many recoveries is bad, and no sign of an outage. */
    private static final int RELAPSES_OF_A_BAD_MESSAGE = 2;

    private final int threshold;

    private volatile int failuresInARow;
    private long slowestFailureMillis;

    /** By {@link System#nanoTime}. */
    private volatile long lastSuccessBegan = System.nanoTime();

    // Each is raised when one ends, which outdates what the suspects have noted of it.
    private long streak = 1;
    private long pause = 1;
    private long recovery = 1;

    /** @param threshold zero for a breaker that never trips */
    Breaker(int threshold) {
        this.threshold = threshold;
    }

    boolean isOn() {
        return threshold > 0;
    }

    boolean isTripped() {
        return isOn() && failuresInARow == threshold;
    }

    /**
     * Returns how long a message should step aside if it fails its last attempt, so that others have the time to trip the
     * breaker; or {@link Receipt#NOT_EXCUSED} if they have had it.
     *
     * @param holdsUpOthers whether messages wait behind this one, so that their not failing means nothing; then only
     *     another's success shows that there is no outage
     */
    synchronized int reprieveFor(@Nullable Suspect suspect, boolean holdsUpOthers) {
        long needed =
                Math.min(Math.max(threshold * slowestFailureMillis, SHORTEST_REPRIEVE_MILLIS), LONGEST_REPRIEVE_MILLIS);
        if (suspect == null) {
            return (int) needed;
        }
        boolean hasHadIt = holdsUpOthers
                ? lastSuccessBegan - suspect.lastFailureTime > 0
                : suspect.pause == pause && 2L * suspect.reprieveMillis >= needed;
        return hasHadIt || isBad(suspect) ? Receipt.NOT_EXCUSED : (int) needed;
    }

    /**
     * Tells whether this failure tripped it.
     *
     * @param standsForOthers whether it counts though the same message has failed before, since no other can be tried
     */
    synchronized boolean noteFailure(Suspect suspect, long tookMillis, int reprieveMillis, boolean standsForOthers) {
        suspect.lastFailureTime = System.nanoTime();
        if (!isOn() || isTripped()) {
            return false;
        }
        boolean different = suspect.streak != streak;
        suspect.relapses += suspect.recovery != 0 && suspect.recovery != recovery ? 1 : 0;
        suspect.reprieveMillis = reprieveMillis;
        suspect.streak = streak;
        suspect.pause = pause;
        suspect.recovery = recovery;
        slowestFailureMillis = Math.max(slowestFailureMillis, tookMillis);
        if ((different || standsForOthers) && !isBad(suspect)) {
            failuresInARow = failuresInARow + 1;
        }
        return isTripped();
    }

    /** Tells whether it had tripped. */
    boolean noteSuccess(long beganNanos) {
        if (isOn()) {
            lastSuccessBegan = beganNanos;
        }
        if (failuresInARow == 0) {
            return false;
        }
        synchronized (this) {
            boolean tripped = isTripped();
            recovery += tripped ? 1 : 0;
            reset();
            return tripped;
        }
    }

    synchronized void reset() {
        pause += isTripped() ? 1 : 0;
        streak++;
        failuresInARow = 0;
        slowestFailureMillis = 0;
    }

    private static boolean isBad(Suspect suspect) {
        return suspect.condemned || suspect.relapses >= RELAPSES_OF_A_BAD_MESSAGE;
    }
}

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
    private final boolean strict;
    private volatile int failuresInARow;
    private long slowestFailureMillis;

    // Each is raised when one ends, which outdates what the suspects have noted of it.
    private long streak = 1;
    private long pause = 1;
    private long recovery = 1;

    /**
     * @param threshold zero for a breaker that never trips
     * @param strict whether the bean tries no other message after a failure, so that it can never tell
     */
    Breaker(int threshold, boolean strict) {
        this.threshold = threshold;
        this.strict = strict;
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
     */
    synchronized int reprieveFor(@Nullable Suspect suspect) {
        long needed =
                Math.min(Math.max(threshold * slowestFailureMillis, SHORTEST_REPRIEVE_MILLIS), LONGEST_REPRIEVE_MILLIS);
        boolean hasHadIt = suspect != null
                && (isBad(suspect) || (suspect.pause == pause && 2L * suspect.reprieveMillis >= needed));
        return hasHadIt && !strict ? Receipt.NOT_EXCUSED : (int) needed;
    }

    /** Tells whether this failure tripped it. */
    synchronized boolean noteFailure(Suspect suspect, long tookMillis, int reprieveMillis) {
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
        if (strict || (different && !isBad(suspect))) {
            failuresInARow = failuresInARow + 1;
        }
        return isTripped();
    }

    /** Tells whether it had tripped. */
    boolean noteSuccess() {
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
        return suspect.relapses >= RELAPSES_OF_A_BAD_MESSAGE;
    }
}

package io.ferrymq.ra.inbound;

import org.jspecify.annotations.Nullable;

/**
 * Tells an outage from bad messages. It trips when enough different messages fail in a row, and is reset by any success.
 * The monitor guards changes.
 */
final class Breaker {
    private final int threshold;
    private final Reprieves reprieves;

    private volatile int failuresInARow;

    // Each is raised when one ends, which outdates what the suspects have noted of it.
    private long streak = 1;
    private long recovery = 1;

    /** @param threshold zero for a breaker that never trips */
    Breaker(int threshold) {
        this.threshold = threshold;
        reprieves = new Reprieves(threshold);
    }

    boolean isOn() {
        return threshold > 0;
    }

    boolean isTripped() {
        return isOn() && failuresInARow == threshold;
    }

    /** See {@link Reprieves#millisFor}. */
    synchronized int reprieveFor(@Nullable Suspect suspect, boolean holdsUpOthers) {
        return reprieves.millisFor(suspect, holdsUpOthers);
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
        reprieves.noteFailure(suspect, tookMillis, reprieveMillis);
        boolean different = suspect.streak != streak;
        suspect.relapses += suspect.recovery != 0 && suspect.recovery != recovery ? 1 : 0;
        suspect.streak = streak;
        suspect.recovery = recovery;
        if ((different || standsForOthers) && !suspect.isBad()) {
            failuresInARow = failuresInARow + 1;
        }
        return isTripped();
    }

    /** Tells whether it had tripped. */
    boolean noteSuccess(long beganNanos) {
        if (isOn()) {
            reprieves.noteSuccess(beganNanos);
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
        reprieves.endStreak(isTripped());
        streak++;
        failuresInARow = 0;
    }
}

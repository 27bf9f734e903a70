package io.ferrymq.ra.inbound;

/** What is known of a message that has failed in a bean. */
final class Suspect {
    /** A message that fails again after this many recoveries is bad, and no sign of an outage. */
    private static final int RELAPSES_OF_A_BAD_MESSAGE = 2;

    /** Orders suspects by when each was last tried. Guarded by {@link Suspects}. */
    long lastTried;

    /** How long it has stepped aside for other messages, since the last pause. Guarded by {@link Breaker}, as are the rest. */
    int reprieveMillis;

    /** By {@link System#nanoTime}. */
    long lastFailureTime = System.nanoTime();

    /** The numbers that were current at its last failure, or zero. */
    long streak;

    long pause;
    long recovery;

    /** How often it has failed again after the bean had recovered. */
    int relapses;

    /** Whether an operator has said that its failures are its own. */
    volatile boolean condemned;

    boolean isBad() {
        return condemned || relapses >= RELAPSES_OF_A_BAD_MESSAGE;
    }
}

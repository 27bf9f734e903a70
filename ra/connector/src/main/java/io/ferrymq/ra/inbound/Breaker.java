package io.ferrymq.ra.inbound;

/** Trips when enough failures come in a row, and is reset by any success. The monitor guards changes. */
final class Breaker {
    private final int threshold;
    private volatile int failuresInARow;

    /** With a threshold of zero it never trips. */
    Breaker(int threshold) {
        this.threshold = threshold;
    }

    boolean isOn() {
        return threshold > 0;
    }

    boolean isTripped() {
        return isOn() && failuresInARow == threshold;
    }

    /** Tells whether this failure tripped it. */
    synchronized boolean noteFailure() {
        if (failuresInARow == threshold) {
            return false;
        }
        failuresInARow = failuresInARow + 1;
        return isTripped();
    }

    /** Tells whether it had tripped. */
    boolean reset() {
        if (failuresInARow == 0) {
            return false;
        }
        synchronized (this) {
            boolean tripped = isTripped();
            failuresInARow = 0;
            return tripped;
        }
    }
}

package io.ferrymq.broker.forwarding;

/**
 * How much a run may have on its way. It doubles with each round trip, so that a long link is kept full, and shrinks when
 * batches only queue up, so that a thin link holds few messages that could still expire or be overtaken. Owned by its
 * {@link Outflow}.
 */
final class Window {
    /** What a message takes in memory beside its bytes. */
    private static final int MESSAGE_WEIGHT = 200;

    private static final long FIRST_WEIGHT = 512 << 10;
    private static final long LEAST_WEIGHT = 32 << 10;
    private static final long MOST_WEIGHT = 8 << 20;
    private static final long LONGEST_QUEUEING_MILLIS = 1000;

    private long size;
    private long onItsWay;
    private long quickestTripMillis = Integer.MAX_VALUE;

    /** Whether more has been on its way than half the window holds, since nothing was. If not, growing proves nothing. */
    private boolean used;

    Window(boolean probing) {
        size = probing ? 1 : FIRST_WEIGHT;
    }

    static long weightOf(int messageBytes) {
        return (long) messageBytes + MESSAGE_WEIGHT;
    }

    /** While there is any room, one more message of whatever size may go. */
    long room() {
        return size - onItsWay;
    }

    void sent(long weight) {
        used = (used && onItsWay > 0) || onItsWay + weight > size / 2;
        onItsWay += weight;
    }

    void arrived(long weight, long tripMillis) {
        onItsWay -= weight;
        quickestTripMillis = Math.min(quickestTripMillis, Math.max(tripMillis, 0));
        if (tripMillis > quickestTripMillis + LONGEST_QUEUEING_MILLIS) {
            size = Math.max(size - weight / 2, Math.min(size, LEAST_WEIGHT));
        } else if (used) {
            size = Math.min(size + weight, MOST_WEIGHT);
        }
    }
}

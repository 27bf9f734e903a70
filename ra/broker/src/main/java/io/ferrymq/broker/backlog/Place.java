package io.ferrymq.broker.backlog;

import io.ferrymq.store.table.LongTable;

/** A point in a backlog's delivery order: higher priorities first, and then lower keys. */
public record Place(int priority, long key) implements Comparable<Place> {
    /** Comes before every message. */
    public static final Place FRONT = new Place(Lanes.HIGHEST_PRIORITY, LongTable.START);

    private static final int KEY_BITS = 59;

    static Place ofRank(long rank) {
        return new Place(Lanes.HIGHEST_PRIORITY - (int) (rank >>> KEY_BITS), rank & ((1L << KEY_BITS) - 1));
    }

    public static Place of(QueuedMessage message) {
        return new Place(message.priority, message.key);
    }

    /** Returns a message's place as one number, which sorts as places do. */
    long rank() {
        return (long) (Lanes.HIGHEST_PRIORITY - priority) << KEY_BITS | key;
    }

    @Override
    public int compareTo(Place other) {
        return priority != other.priority ? Integer.compare(other.priority, priority) : Long.compare(key, other.key);
    }
}

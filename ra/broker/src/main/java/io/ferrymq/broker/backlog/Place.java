package io.ferrymq.broker.backlog;

import io.ferrymq.store.table.LongTable;

/** A point in a backlog's delivery order: higher priorities first, and then lower keys. */
public record Place(int priority, long key) implements Comparable<Place> {
    /** Comes before every message. */
    public static final Place FRONT = new Place(Lanes.HIGHEST_PRIORITY, LongTable.START);

    public static Place of(QueuedMessage message) {
        return new Place(message.priority, message.key);
    }

    @Override
    public int compareTo(Place other) {
        return priority != other.priority ? Integer.compare(other.priority, priority) : Long.compare(key, other.key);
    }
}

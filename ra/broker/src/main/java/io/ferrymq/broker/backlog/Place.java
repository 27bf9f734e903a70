package io.ferrymq.broker.backlog;

import io.ferrymq.protocol.link.Page;

/** A point in a backlog's delivery order: higher priorities first, and then lower keys. */
public record Place(int priority, long key) implements Comparable<Place> {
    /** Comes before every message. */
    public static final Place FRONT = new Place(Lanes.HIGHEST_PRIORITY, 0);

    private static final int KEY_BITS = 59;

    /** Reads a bookmark that a client made, whatever its numbers. */
    public static Place of(Page.Bookmark bookmark) {
        return new Place(
                Math.min(Math.max(bookmark.priority(), 0), Lanes.HIGHEST_PRIORITY),
                Math.min(Math.max(bookmark.key(), 0), (1L << KEY_BITS) - 1));
    }

    public Page.Bookmark bookmark() {
        return new Page.Bookmark(priority, key);
    }

    /** Returns the place after all messages of this priority. */
    public Place endOfPriority() {
        return new Place(priority, (1L << KEY_BITS) - 1);
    }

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

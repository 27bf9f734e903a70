package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a queue, in delivery order. It may be empty even though the queue goes on.
 *
 * @param next where the following page starts, or null at the end of the queue
 */
public record Page(List<Sighting> sightings, @Nullable Bookmark next) {

    /** A waiting message, and the {@code JMSXDeliveryCount} that its next delivery would have. */
    public record Sighting(EncodedMessage message, int count) {}

    /** A point in a queue. The broker keeps nothing for it, so browsing carries on across a lost connection. */
    public record Bookmark(int priority, long key) {
        public static final Bookmark FRONT = new Bookmark(Envelope.HIGHEST_PRIORITY, 0);
        public static final Bookmark END = new Bookmark(0, Long.MAX_VALUE);
    }
}

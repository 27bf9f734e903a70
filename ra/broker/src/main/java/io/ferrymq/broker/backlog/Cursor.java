package io.ferrymq.broker.backlog;

import static java.util.Objects.requireNonNull;

import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How far a consumer with a selector has looked, so that it never looks at a message twice. Messages that turn up
 * behind it, because they were delayed or rolled back, are noted one by one. Owned by its {@link Reader}.
 */
final class Cursor {
    /** Past this many, going back is cheaper than remembering. */
    private static final int MOST_LATECOMERS = 4096;

    private final long[] seenThrough = new long[Lanes.HIGHEST_PRIORITY + 1];
    private final NavigableSet<Place> latecomers = new TreeSet<>();

    void noteArrival(QueuedMessage message) {
        if (message.key > seenThrough[message.priority]) {
            return;
        }
        latecomers.add(Place.of(message));
        if (latecomers.size() > MOST_LATECOMERS) {
            for (Place place : latecomers) {
                seenThrough[place.priority()] = Math.min(seenThrough[place.priority()], place.key() - 1);
            }
            latecomers.clear();
        }
    }

    /** Returns the first message in delivery order that this cursor has not returned before. */
    @Nullable
    QueuedMessage advance(Lanes lanes) {
        for (int priority = lanes.priorityAtOrBelow(Lanes.HIGHEST_PRIORITY);
                priority >= 0;
                priority = lanes.priorityAtOrBelow(priority - 1)) {
            while (!latecomers.isEmpty() && latecomers.first().priority() >= priority) {
                QueuedMessage latecomer = lanes.at(requireNonNull(latecomers.pollFirst()));
                if (latecomer != null) {
                    return latecomer;
                }
            }
            QueuedMessage message = lanes.after(priority, seenThrough[priority]);
            if (message != null) {
                seenThrough[priority] = message.key;
                return message;
            }
        }
        return null;
    }
}

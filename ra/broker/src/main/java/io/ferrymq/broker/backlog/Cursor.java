package io.ferrymq.broker.backlog;

import static java.util.Objects.requireNonNull;

import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How far a consumer that passes over messages has looked, so that it never looks at a message twice. It walks the lanes up to a
 * limit, and is told one by one of messages outside that walk: those that turn up behind it because they were delayed or
 * rolled back, and those past its limit that the {@link Cursors} index found for it. Owned by its {@link Reader}.
 */
final class Cursor {
    /** Past this many, walking is cheaper than remembering. */
    private static final int MOST_TIPS = 4096;

    private final long[] walkedThrough = new long[Lanes.HIGHEST_PRIORITY + 1];
    private final NavigableSet<Place> tips = new TreeSet<>();
    private long walkLimit = Long.MAX_VALUE;
    private boolean exhausted;

    void limitWalkTo(long key) {
        walkLimit = key;
    }

    /** Like {@link #tip}, for a message that is likely to have many more behind it. */
    void extendWalkTo(QueuedMessage message) {
        walkLimit = Math.max(walkLimit, message.key);
        tip(Place.of(message));
    }

    /** Makes sure that {@link #advance} will come to the message at this place. */
    void tip(Place tip) {
        exhausted = false;
        if (tip.key() > walkedThrough[tip.priority()] && tip.key() <= walkLimit) {
            return;
        }
        tips.add(tip);
        if (tips.size() > MOST_TIPS) {
            for (Place place : tips) {
                walkedThrough[place.priority()] = Math.min(walkedThrough[place.priority()], place.key() - 1);
                walkLimit = Math.max(walkLimit, place.key());
            }
            tips.clear();
        }
    }

    /** Returns the first message in delivery order that this cursor has yet to look at. */
    @Nullable
    QueuedMessage advance(Lanes lanes) {
        if (exhausted) {
            return null;
        }
        QueuedMessage walked = peekWalk(lanes);
        while (!tips.isEmpty() && (walked == null || tips.first().compareTo(Place.of(walked)) < 0)) {
            QueuedMessage tipped = lanes.at(requireNonNull(tips.pollFirst()));
            if (tipped != null) {
                return tipped;
            }
        }
        if (walked == null) {
            exhausted = true;
        } else {
            walkedThrough[walked.priority] = walked.key;
        }
        return walked;
    }

    private @Nullable QueuedMessage peekWalk(Lanes lanes) {
        for (int priority = lanes.priorityAtOrBelow(Lanes.HIGHEST_PRIORITY);
                priority >= 0;
                priority = lanes.priorityAtOrBelow(priority - 1)) {
            QueuedMessage message =
                    walkedThrough[priority] < walkLimit ? lanes.after(priority, walkedThrough[priority]) : null;
            if (message != null && message.key <= walkLimit) {
                return message;
            }
            if (message != null) {
                walkedThrough[priority] = walkLimit;
            }
        }
        return null;
    }
}

package io.ferrymq.broker.backlog;

import io.ferrymq.store.table.LongTable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The messages that are not due yet: by time for their release, and by backlog for operators. Owned by {@link Inventory}. */
final class Timetable {
    private final TreeSet<QueuedMessage> byTime = new TreeSet<>(
            Comparator.<QueuedMessage>comparingLong(QueuedMessage::wakeTime).thenComparingLong(QueuedMessage::key));
    private final Map<Backlog, LongTable<QueuedMessage>> byBacklogAndRank = new HashMap<>();

    void add(QueuedMessage message) {
        byTime.add(message);
        LongTable<QueuedMessage> table =
                byBacklogAndRank.computeIfAbsent(message.backlog, unused -> new LongTable<>(0));
        table.insert(Place.of(message).rank());
        table.attach(message);
    }

    /** Returns the one that is due first. */
    @Nullable
    QueuedMessage first() {
        return byTime.isEmpty() ? null : byTime.first();
    }

    int countIn(Backlog backlog) {
        LongTable<QueuedMessage> table = byBacklogAndRank.get(backlog);
        return table == null ? 0 : table.size();
    }

    /** Returns the backlog's next one in delivery order. */
    @Nullable
    QueuedMessage after(Backlog backlog, Place place) {
        LongTable<QueuedMessage> table = byBacklogAndRank.get(backlog);
        return table != null && table.seekAfter(place.rank()) ? table.attachment() : null;
    }

    @Nullable
    QueuedMessage at(Backlog backlog, Place place) {
        LongTable<QueuedMessage> table = byBacklogAndRank.get(backlog);
        return table != null && table.seek(place.rank()) ? table.attachment() : null;
    }

    /** Returns false if it was not here. */
    boolean remove(QueuedMessage message) {
        LongTable<QueuedMessage> table = byBacklogAndRank.get(message.backlog);
        if (table == null || !table.seek(Place.of(message).rank())) {
            return false;
        }
        table.remove();
        if (table.size() == 0) {
            byBacklogAndRank.remove(message.backlog);
        }
        return byTime.remove(message);
    }
}

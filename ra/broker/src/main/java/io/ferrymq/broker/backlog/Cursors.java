package io.ferrymq.broker.backlog;

import io.ferrymq.broker.selector.Candidate;
import io.ferrymq.broker.selector.Equality;
import io.ferrymq.broker.selector.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The cursors of a backlog's readers. Those whose selector needs {@code name = value} are indexed by that
 * value, so that an arrival is decoded once and costs only the readers that may want it. Owned by its {@link Dispatcher}.
 */
final class Cursors {
    private final Inventory inventory;
    private final List<Cursor> unindexed = new ArrayList<>(0);
    private final Map<String, Map<Object, List<Cursor>>> byNameAndValue = new HashMap<>(0);

    Cursors(Inventory inventory) {
        this.inventory = inventory;
    }

    void add(Cursor cursor, Selector selector, long highestKey) {
        Equality equality = selector.equality();
        if (equality == null) {
            unindexed.add(cursor);
            return;
        }
        cursor.limitWalkTo(highestKey);
        byNameAndValue
                .computeIfAbsent(equality.identifier(), unused -> new HashMap<>())
                .computeIfAbsent(equality.key(), unused -> new ArrayList<>(1))
                .add(cursor);
    }

    void remove(Cursor cursor, Selector selector) {
        Equality equality = selector.equality();
        if (equality == null) {
            unindexed.remove(cursor);
            return;
        }
        byNameAndValue.computeIfPresent(equality.identifier(), (name, byValue) -> {
            byValue.computeIfPresent(
                    equality.key(), (value, cursors) -> cursors.remove(cursor) && cursors.isEmpty() ? null : cursors);
            return byValue.isEmpty() ? null : byValue;
        });
    }

    void noteArrival(QueuedMessage message) {

        tip(unindexed, message);
        if (byNameAndValue.isEmpty()) {
            return;
        }
        // A body that is not in memory is left for each reader to read in its own time.
        Candidate candidate = inventory.residentCandidate(message);
        byNameAndValue.forEach((name, byValue) -> {
            if (candidate == null) {
                byValue.values().forEach(cursors -> cursors.forEach(cursor -> cursor.extendWalkTo(message)));
            } else {
                tip(byValue.getOrDefault(candidate.keyOf(name), List.of()), message);
            }
        });
    }

    private static void tip(List<Cursor> cursors, QueuedMessage message) {
        for (int i = 0; i < cursors.size(); i++) {
            cursors.get(i).tip(Place.of(message));
        }
    }
}

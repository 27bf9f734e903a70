package io.ferrymq.broker.routing;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.protocol.message.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the subscriptions to a topic. A topic is nothing but its subscriptions. Guarded by {@link Turns}. */
final class Topics {
    private final Map<Address, Set<Backlog>> byTopic = new HashMap<>();
    private final Map<NamePattern, Set<Backlog>> byPattern = new LinkedHashMap<>();

    void add(Address topic, Backlog subscriber) {
        if (NamePattern.hasWildcards(topic.name())) {
            add(byPattern, NamePattern.of(topic.name()), subscriber);
        } else {
            add(byTopic, topic, subscriber);
        }
    }

    void remove(Address topic, Backlog subscriber) {
        if (NamePattern.hasWildcards(topic.name())) {
            remove(byPattern, NamePattern.of(topic.name()), subscriber);
        } else {
            remove(byTopic, topic, subscriber);
        }
    }

    /** Returns a new list. Wildcards never match a temporary topic, which is private to its connection. */
    List<Backlog> subscribersOf(Address topic) {
        List<Backlog> subscribers = new ArrayList<>(byTopic.getOrDefault(topic, Set.of()));
        if (!byPattern.isEmpty() && !topic.isTemporary()) {
            NamePattern name = NamePattern.of(topic.name());
            byPattern.forEach((pattern, backlogs) -> {
                if (pattern.covers(name)) {
                    subscribers.addAll(backlogs);
                }
            });
        }
        return subscribers;
    }

    private static <K> void add(Map<K, Set<Backlog>> index, K key, Backlog subscriber) {
        index.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(subscriber);
    }

    private static <K> void remove(Map<K, Set<Backlog>> index, K key, Backlog subscriber) {
        index.computeIfPresent(
                key, (unused, backlogs) -> backlogs.remove(subscriber) && backlogs.isEmpty() ? null : backlogs);
    }
}

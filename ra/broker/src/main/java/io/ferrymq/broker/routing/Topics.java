package io.ferrymq.broker.routing;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.protocol.message.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the subscriptions to a topic. A topic is nothing but its subscriptions. Guarded by {@link Turns}. */
final class Topics {
    private final Map<Address, Set<Backlog>> byTopic = new HashMap<>();
    private final Patterns patterns = new Patterns();

    /** One send asks about its topic several times: for its limits, and then for its copies. */
    private @Nullable Address latestTopic;

    private List<Backlog> latestSubscribers = List.of();

    void add(Address topic, Backlog subscriber) {
        forgetLatest();
        if (NamePattern.hasWildcards(topic.name())) {
            patterns.add(NamePattern.of(topic.name()), subscriber);
        } else {
            byTopic.computeIfAbsent(topic, unused -> new LinkedHashSet<>()).add(subscriber);
        }
    }

    void remove(Address topic, Backlog subscriber) {
        forgetLatest();
        if (NamePattern.hasWildcards(topic.name())) {
            patterns.remove(NamePattern.of(topic.name()), subscriber);
        } else {
            byTopic.computeIfPresent(topic, (unused, all) -> all.remove(subscriber) && all.isEmpty() ? null : all);
        }
    }

    boolean hasSubscribersByName(Address topic) {
        return byTopic.containsKey(topic);
    }

    /** The caller must not change the list. Wildcards never match a temporary topic, which is private to its connection. */
    List<Backlog> subscribersOf(Address topic) {
        if (!topic.equals(latestTopic)) {
            latestTopic = topic;
            latestSubscribers = new ArrayList<>(byTopic.getOrDefault(topic, Set.of()));
            if (!patterns.isEmpty() && !topic.isTemporary()) {
                patterns.collect(NamePattern.of(topic.name()), latestSubscribers);
            }
        }
        return latestSubscribers;
    }

    private void forgetLatest() {
        latestTopic = null;
        latestSubscribers = List.of();
    }
}

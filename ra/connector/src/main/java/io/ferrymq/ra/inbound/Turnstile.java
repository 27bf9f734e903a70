package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Lets one delivery of a group through at a time. The broker opens a group as soon as its own part of a transaction
 * ends, which can be before the database has committed, or, after a timeout, while the bean still runs. The monitor
 * guards the groups inside.
 */
final class Turnstile {
    private final Set<Integer> inside = new HashSet<>();

    /** Waits for the batch's groups, and returns them for {@link #leave}. */
    Set<Integer> enter(List<Delivery> batch) throws InterruptedException {
        Set<Integer> groups = groupsOf(batch);
        if (!groups.isEmpty()) {
            synchronized (this) {
                while (!Collections.disjoint(inside, groups)) {
                    wait();
                }
                inside.addAll(groups);
            }
        }
        return groups;
    }

    void leave(Set<Integer> groups) {
        if (!groups.isEmpty()) {
            synchronized (this) {
                inside.removeAll(groups);
                notifyAll();
            }
        }
    }

    private static Set<Integer> groupsOf(List<Delivery> batch) {
        if (batch.size() == 1) {
            int group = batch.get(0).message().group();
            return group == EncodedMessage.NO_GROUP ? Set.of() : Set.of(group);
        }
        return batch.stream()
                .map(delivery -> delivery.message().group())
                .filter(group -> group != EncodedMessage.NO_GROUP)
                .collect(Collectors.toSet());
    }
}

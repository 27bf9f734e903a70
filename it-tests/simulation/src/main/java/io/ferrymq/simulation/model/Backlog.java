package io.ferrymq.simulation.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue or a subscription: every copy that it ever had, in the order of arrival. */
public final class Backlog {
    /** As a dead letter names it. */
    public final String name;

    /** Null for a queue. */
    public final @Nullable Subscription subscription;

    final List<Copy> copies = new ArrayList<>();
    final List<Reader> readers = new ArrayList<>();
    boolean deleted;
    boolean paused;

    Backlog(String name, @Nullable Subscription subscription) {
        this.name = name;
        this.subscription = subscription;
    }

    public boolean hasReaders() {
        return !readers.isEmpty();
    }

    public boolean wants(Letter letter) {
        return subscription == null || subscription.wants(letter);
    }

    public boolean isPaused() {
        return paused;
    }

    public boolean isInUse() {
        return hasReaders() || copies.stream().anyMatch(Copy::isAway);
    }

    public boolean isDurable() {
        return subscription == null || subscription.terms().durable();
    }

    public boolean isOfDeadLetters() {
        return name.startsWith("DLQ.");
    }

    @Nullable
    Copy latestCopyOf(long number) {
        for (int i = copies.size() - 1; i >= 0; i--) {
            if (copies.get(i).letter.number() == number) {
                return copies.get(i);
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return name;
    }
}

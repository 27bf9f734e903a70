package io.ferrymq.protocol.admin;

import io.ferrymq.protocol.link.SubscriptionName;
import java.util.Locale;

/**
 * Names something that messages wait in: a queue, or a subscription to a topic.
 *
 * @param name of the queue or the subscription; the broker numbers the plain subscriptions
 * @param clientId of a durable or shared subscription, or empty
 */
public record BacklogId(Kind kind, String name, String clientId) {
    /** Each kind has names of its own. */
    public enum Kind {
        QUEUE,
        TEMPORARY_QUEUE,
        /** Shared or not. */
        DURABLE_SUBSCRIPTION,
        /** Shared, and not durable. */
        SHARED_SUBSCRIPTION,
        /** It lasts as long as its one consumer. */
        PLAIN_SUBSCRIPTION;

        public boolean isSubscription() {
            return this != QUEUE && this != TEMPORARY_QUEUE;
        }
    }

    public static BacklogId queue(String name) {
        return new BacklogId(Kind.QUEUE, name, "");
    }

    public static BacklogId durableSubscription(String name, String clientId) {
        return new BacklogId(Kind.DURABLE_SUBSCRIPTION, name, clientId);
    }

    /** Returns words for a sentence, on one line: {@code queue 'orders'}. */
    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + new SubscriptionName(clientId, name);
    }
}

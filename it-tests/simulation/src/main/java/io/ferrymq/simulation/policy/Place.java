package io.ferrymq.simulation.policy;

import io.ferrymq.broker.policy.Policies;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The queues and subscriptions that the load uses, each with the queue that its policy may move messages to. */
enum Place {
    CAPPED(Address.queue("capped"), "", null),
    RING(Address.queue("ring"), "", null),
    SPILLING(Address.queue("spilling"), "", "DLQ.spilling"),
    BRIEF(Address.queue("brief"), "", "expired"),
    /** The two share their messages' bodies. */
    SUBSCRIPTION(Address.topic("news"), "one", "DLQ.news.one"),
    OTHER_SUBSCRIPTION(Address.topic("news"), "other", "DLQ.news.other");

    static final int ATTEMPTS = 2;

    @SuppressWarnings("ImmutableEnumChecker") // It is a record of a name and a kind.
    final Address address;

    final @Nullable String exit;
    private final String subscription;

    Place(Address address, String subscription, @Nullable String exit) {
        this.address = address;
        this.subscription = subscription;
        this.exit = exit;
    }

    static Policies policies(int limit) {
        Map<String, String> lines = new HashMap<>();
        for (String limited : List.of("queue.capped", "queue.ring", "queue.spilling", "topic.#")) {
            lines.put(limited + ".maxMessages", Integer.toString(limit));
        }
        lines.put("queue.ring.whenFull", "dropOldest");
        lines.put("queue.spilling.whenFull", "deadLetterOldest");
        lines.put("queue.spilling.maxDeliveryAttempts", Integer.toString(ATTEMPTS));
        lines.put("queue.spilling.redeliveryDelay", "20");
        lines.put("queue.brief.expiryQueue", "expired");
        lines.put("topic.#.whenFull", "deadLetterOldest");
        lines.put("topic.#.expiryQueue", "DLQ.*");
        return Policies.in(lines);
    }

    /** Returns its name as a dead letter gives it. */
    String origin() {
        return address.isTopic() ? address.name() + "." + subscription : address.name();
    }

    boolean keepsExpired() {
        return this == BRIEF || address.isTopic();
    }

    FeedRequest request() {
        return request(
                address,
                address.isTopic()
                        ? new SubscriptionTerms(new SubscriptionName("", subscription), true, true, 0)
                        : SubscriptionTerms.PLAIN);
    }

    static FeedRequest request(Address source, SubscriptionTerms terms) {
        return new FeedRequest(source, "", terms, RetryPolicy.AT_ONCE, Ordering.PARALLEL, false);
    }
}

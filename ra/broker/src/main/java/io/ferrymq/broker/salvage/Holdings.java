package io.ferrymq.broker.salvage;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.protocol.admin.DeadLetters;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The queues and subscriptions that go into a copy. When a removal is lost, one can seem to be there twice; when an entry
 * is lost, messages have none. Owned by its {@link Sieve}.
 */
final class Holdings {
    private static final String HOME_FOR_STRAYS = "SALVAGED.";

    private final Copy copy;
    private final Report report;
    private final Map<Long, Holding> byKey = new HashMap<>();
    private final Map<String, Holding> queues = new HashMap<>();
    private final Map<SubscriptionName, Holding> subscriptions = new HashMap<>();

    Holdings(Copy copy, Report report) {
        this.copy = copy;
        this.report = report;
    }

    @Nullable
    Holding find(long key) {
        return byKey.get(key);
    }

    /** Two entries of one name are one queue. */
    Holding addQueue(long key, String name) throws IOException {
        Holding queue = queues.get(name);
        if (queue == null) {
            queue = new Holding(key, "the queue " + Text.quote(name));
            queues.put(name, queue);
            copy.put(key, new Entry.Queue(name));
        }
        byKey.put(key, queue);
        return queue;
    }

    /** Of two subscriptions of one name, the earlier had been deleted. */
    void addSubscription(long key, Entry.Subscription entry) throws IOException {
        Holding subscription = new Holding(key, nameOf(entry));
        byKey.put(key, subscription);
        copy.put(key, entry);
        Holding earlier = subscriptions.put(entry.terms().name(), subscription);
        if (earlier != null) {
            earlier.end();
            copy.remove(earlier.key());
        }
    }

    /**
     * Makes a queue for the messages of a lost entry. The first of them names it, unless it has been through a topic or
     * may be a dead letter.
     */
    Holding standIn(long key, @Nullable EncodedMessage first) throws IOException {
        boolean namesIt = first != null
                && first.envelope().destination().kind() == Address.Kind.QUEUE
                && !first.properties().containsKey(DeadLetters.ORIGIN);
        Holding queue = addQueue(
                key, first != null && namesIt ? first.envelope().destination().name() : HOME_FOR_STRAYS + key);
        report.note("The entry of a queue or subscription is lost. Its messages go to " + queue.name() + ".");
        return queue;
    }

    void describe() {
        for (Map<?, Holding> kind : List.of(queues, subscriptions)) {
            kind.values().stream()
                    .sorted(Comparator.comparing(Holding::name))
                    .forEach(holding -> report.holds(holding.describe()));
        }
    }

    static String nameOf(Entry.Subscription entry) {
        return "the subscription " + entry.terms().name() + " to " + Text.quote(entry.topic());
    }
}

package io.ferrymq.broker.routing;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.selector.Candidate;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.broker.selector.SelectorSyntaxException;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes, shares and ends subscriptions by the standard's rules. Guarded by {@link Turns}. */
public final class Subscriptions {
    private static final Logger LOG = System.getLogger(Subscriptions.class.getName());

    private final Inventory inventory;
    private final Ledger ledger;
    private final Topics topics = new Topics();
    private final Map<SubscriptionName, Backlog> durable = new HashMap<>();
    private final Map<SubscriptionName, Backlog> sharedNonDurable = new HashMap<>();

    public Subscriptions(Inventory inventory, Ledger ledger) {
        this.inventory = inventory;
        this.ledger = ledger;
    }

    /** Returns the backlog for a new consumer, who must attach to it in the same turn. */
    public Backlog subscribe(Address topic, Selector selector, SubscriptionTerms terms, Permissions permissions)
            throws BrokerException {
        Names.check("topic", topic.name());
        if (terms.durable() || terms.shared() || !terms.name().name().isEmpty()) {
            Names.check("subscription", terms.name().name());
        }
        if (terms.durable() && topic.isTemporary()) {
            throw Names.invalid("A subscription to a temporary topic cannot be durable.");
        }
        Backlog existing = namespaceOf(terms).get(terms.name());
        if (existing != null) {
            subscriptionOf(existing).checkOpenTo(permissions);
            if (canJoin(existing, topic, selector, terms)) {
                return existing;
            }
        }
        return replace(existing, topic, selector, terms, permissions.user());
    }

    /**
     * Returns a bridge's durable subscription, whatever its consumers. Unlike an application's, it is never replaced
     * while it has messages.
     */
    public Backlog subscribeForBridge(
            Address topic, Selector selector, SubscriptionTerms terms, Permissions permissions) throws BrokerException {
        Backlog existing = durable.get(terms.name());
        if (existing != null) {
            Subscription subscription = subscriptionOf(existing);
            subscription.checkOpenTo(permissions);
            if (subscription.asksFor(topic, selector, terms)) {
                return existing;
            }
            if (existing.depth() > 0) {
                throw inUse(
                        terms.name(),
                        "would lose its waiting messages with a new selector: " + existing.depth() + ". Go back to "
                                + (subscription.selector().selectsAll()
                                        ? "no selector"
                                        : Text.quote(subscription.selectorText()))
                                + " until they have been forwarded or purged");
            }
        }
        return subscribe(topic, selector, terms, permissions);
    }

    public Backlog restore(long entryKey, Entry.Subscription entry) throws SelectorSyntaxException {
        return add(new Subscription(
                Address.topic(entry.topic()),
                Selector.parse(entry.selector()),
                entry.terms(),
                entry.owner(),
                entryKey,
                0));
    }

    /** Ends the backlog's subscription, if it has one that lasts only as long as its consumers. */
    public void consumerLeft(Backlog backlog) {
        if (backlog.identity() instanceof Subscription subscription
                && !subscription.isDurable()
                && !backlog.hasReaders()) {
            delete(backlog);
        }
    }

    public void unsubscribe(SubscriptionName name, Permissions permissions) throws BrokerException {
        Backlog backlog = durable.get(name);
        if (backlog == null) {
            throw Names.invalid("There is no durable subscription " + name + ".");
        }
        subscriptionOf(backlog).checkOpenTo(permissions);
        if (backlog.hasReaders()) {
            throw inUse(name, "still has a consumer. Close it before unsubscribing");
        }
        delete(backlog);
    }

    public @Nullable Backlog find(BacklogId id) {
        if (id.kind() == BacklogId.Kind.PLAIN_SUBSCRIPTION) {
            return inventory.backlogs().stream()
                    .filter(backlog -> backlog.identity().id().equals(id))
                    .findFirst()
                    .orElse(null);
        }
        return (id.kind() == BacklogId.Kind.DURABLE_SUBSCRIPTION ? durable : sharedNonDurable)
                .get(new SubscriptionName(id.clientId(), id.name()));
    }

    /** Leaves out subscriptions with wildcards. */
    boolean hasAnyTo(Address topic) {
        return topics.hasSubscribersByName(topic);
    }

    List<Backlog> of(Address topic) {
        return topics.subscribersOf(topic);
    }

    /** Returns those of the eligible backlogs that want the message, whose body is read only if a selector needs it. */
    List<Backlog> select(Parcel parcel, Predicate<Backlog> eligible, Bodies bodies) throws IOException {
        List<Backlog> selected = new ArrayList<>();
        Candidate candidate = null;
        for (Backlog backlog : topics.subscribersOf(parcel.destination())) {
            if (!eligible.test(backlog)) {
                continue;
            }
            Subscription subscription = subscriptionOf(backlog);
            Selector selector = subscription.selector();
            if (candidate == null && !selector.selectsAll()) {
                candidate = new Candidate(bodies.readHeld(parcel.body()), 1);
            }
            if (!subscription.terms().excludes(parcel.origin()) && (candidate == null || selector.matches(candidate))) {
                selected.add(backlog);
            }
        }
        return selected;
    }

    /** Returns false if the subscription is to be replaced, and throws if it can be neither joined nor replaced. */
    private static boolean canJoin(Backlog backlog, Address topic, Selector selector, SubscriptionTerms terms)
            throws BrokerException {
        Subscription existing = subscriptionOf(backlog);
        if (existing.terms().shared() != terms.shared()) {
            throw inUse(terms.name(), "exists, and is " + (terms.shared() ? "not shared" : "shared"));
        }
        boolean same = existing.asksFor(topic, selector, terms);
        if (backlog.hasReaders() && !terms.shared()) {
            throw inUse(terms.name(), "is not shared, and already has a consumer");
        }
        if (backlog.hasReaders() && !same) {
            throw inUse(terms.name(), "has a consumer with another topic or selector");
        }
        return same;
    }

    private Backlog replace(
            @Nullable Backlog old, Address topic, Selector selector, SubscriptionTerms terms, String owner) {
        if (old != null) {
            int waiting = old.depth();
            LOG.log(
                    waiting > 0 ? Level.WARNING : Level.DEBUG,
                    () -> "The subscription " + terms.name() + " has a new topic or selector, so it starts afresh,"
                            + " as the standard requires, without its " + waiting
                            + " waiting messages. If that was not meant,"
                            + " look for two applications that use this name.");
            delete(old);
        }
        long entryKey = Ledger.NO_KEY;
        if (terms.durable()) {
            entryKey = ledger.put(new Entry.Subscription(topic.name(), selector.text(), terms, owner));
            ledger.requireSync();
        }
        return add(new Subscription(topic, selector, terms, owner, entryKey, ledger.newKey()));
    }

    private Backlog add(Subscription subscription) {
        Backlog backlog = new Backlog(inventory, subscription);
        namespaceOf(subscription.terms()).put(subscription.terms().name(), backlog);
        topics.add(subscription.topic(), backlog);
        return backlog;
    }

    /** Ends a subscription that has no consumer. */
    public void delete(Backlog backlog) {
        Subscription subscription = subscriptionOf(backlog);
        namespaceOf(subscription.terms()).remove(subscription.terms().name());
        topics.remove(subscription.topic(), backlog);
        if (subscription.isDurable()) {
            ledger.remove(subscription.entryKey());
            ledger.requireSync();
        }
        backlog.delete();
    }

    /** A subscription that is neither durable nor shared is alone in its namespace. */
    private Map<SubscriptionName, Backlog> namespaceOf(SubscriptionTerms terms) {
        if (terms.durable()) {
            return durable;
        }
        return terms.shared() ? sharedNonDurable : new HashMap<>();
    }

    private static Subscription subscriptionOf(Backlog backlog) {
        return (Subscription) backlog.identity();
    }

    private static BrokerException inUse(SubscriptionName name, String finding) {
        return new BrokerException(BrokerException.Reason.IN_USE, "The subscription " + name + " " + finding + ".");
    }
}

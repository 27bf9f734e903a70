package io.ferrymq.broker.routing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.policy.Policies;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The queues, which are made on first use, and the temporary destinations, which are not. Guarded by {@link Turns}. */
public final class Destinations {
    /** Past this many, unused queues are forgotten, so that a program that keeps making up names leaks nothing. */
    private static final int MANY_QUEUES = 20_000;

    private final Inventory inventory;
    private final Ledger ledger;
    private final Subscriptions subscriptions;
    private final Map<Address, Backlog> queues = new HashMap<>();
    /** Each temporary destination, with the user who made it. */
    private final Map<Address, String> temporaries = new HashMap<>();

    /** The queues and topics that an operator made, with the keys of their entries. */
    private final Map<Address, Long> created = new HashMap<>();

    private int crowdedAt = MANY_QUEUES;

    public Destinations(Inventory inventory, Ledger ledger, Subscriptions subscriptions) {
        this.inventory = inventory;
        this.ledger = ledger;
        this.subscriptions = subscriptions;
    }

    /** Returns a queue for a consumer, who must attach to it in the same turn. */
    public Backlog queue(Address address) throws BrokerException {
        checkQueue(address);
        return requireNonNull(findOrCreateQueue(address));
    }

    /** Returns null for a queue that has not been made. */
    public @Nullable Backlog findQueue(Address address) throws BrokerException {
        checkQueue(address);
        return queueIfAny(address);
    }

    public Backlog restoreQueue(long entryKey, Entry.Queue entry) {
        return addQueue(Address.queue(entry.name()), entryKey);
    }

    /** Returns null if there is no such queue or subscription. */
    public @Nullable Backlog find(BacklogId id) {
        if (id.kind().isSubscription()) {
            return subscriptions.find(id);
        }
        Address.Kind kind = id.kind() == BacklogId.Kind.QUEUE ? Address.Kind.QUEUE : Address.Kind.TEMPORARY_QUEUE;
        return queues.get(new Address(kind, id.name()));
    }

    /** Makes a queue or topic that stays while it is unused, and returns false if it was there already. */
    public boolean create(Address address) {
        ledger.requireSync();
        if (isCreated(address)) {
            return false;
        }
        boolean isNew = !queues.containsKey(address);
        restoreCreated(ledger.put(new Entry.Created(address)), address);
        return isNew;
    }

    public boolean isCreated(Address address) {
        return created.containsKey(address);
    }

    public List<Address> created() {
        return List.copyOf(created.keySet());
    }

    /** Comes after every {@link #restoreQueue}. A salvage can leave two entries for one destination. */
    public void restoreCreated(long entryKey, Address address) {
        if (created.putIfAbsent(address, entryKey) != null) {
            ledger.remove(entryKey);
        } else if (!address.isTopic()) {
            findOrCreateQueue(address);
        }
    }

    /** Comes after every {@link #restoreQueue} too: a queue that never had a persistent message has no entry. */
    public void restorePause(long entryKey, BacklogId id) {
        inventory.pauses.restore(
                entryKey, id.kind().isSubscription() ? find(id) : findOrCreateQueue(Address.queue(id.name())));
    }

    /** Deletes a queue that has no consumer, with its messages, or forgets that a topic was created. */
    public void delete(Address address) {
        ledger.requireSync();
        ledger.remove(requireNonNullElse(created.remove(address), Ledger.NO_KEY));
        Backlog queue = queues.remove(address);
        if (queue != null) {
            ((QueueIdentity) queue.identity()).removeEntry();
            queue.delete();
        }
    }

    public void checkExists(Address address) throws BrokerException {
        if (address.isTemporary() && !temporaries.containsKey(address)) {
            throw Names.invalid("The temporary destination " + Text.quote(address.name())
                    + " has been deleted, or its connection has closed.");
        }
        checkMayCreate(address);
    }

    /** Refuses a destination that is not there, if its policy does not let first use make it. */
    public void checkMayCreate(Address address) throws BrokerException {
        Policies policies = inventory.policies();
        if (policies.forbidAnyCreation()
                && !exists(address)
                && !policies.of(address).autoCreate()) {
            throw Names.invalid("There is no " + address + ", and its policy has autoCreate = false."
                    + " Check the name, or have an operator create it.");
        }
    }

    public boolean isAnothersTemporary(Address address, String user) {
        return !temporaries.getOrDefault(address, user).equals(user);
    }

    public void createTemporary(Address address, String user) throws BrokerException {
        if (temporaries.putIfAbsent(address, user) != null) {
            throw new BrokerException(BrokerException.Reason.IN_USE, "The " + address + " exists already.");
        }
        if (!address.isTopic()) {
            addQueue(address, Ledger.NO_KEY);
        }
    }

    public boolean hasConsumers(Address temporary) {
        Backlog queue = queues.get(temporary);
        return queue != null ? queue.hasReaders() : !subscriptions.of(temporary).isEmpty();
    }

    public void deleteTemporary(Address address) {
        temporaries.remove(address);
        Backlog queue = queues.remove(address);
        if (queue != null) {
            queue.delete();
        }
    }

    @Nullable
    Backlog queueIfAny(Address address) {
        return queues.get(address);
    }

    /** Returns null for a temporary queue that is gone. */
    @Nullable
    Backlog findOrCreateQueue(Address address) {
        Backlog queue = queues.get(address);
        if (queue != null || address.isTemporary()) {
            return queue;
        }
        if (queues.size() >= crowdedAt) {
            forgetUnusedQueues();
        }
        return addQueue(address, Ledger.NO_KEY);
    }

    /** A subscription's pattern is no topic, so there is nothing to make. */
    private boolean exists(Address address) {
        if (!address.isTopic()) {
            return queues.containsKey(address);
        }
        return isCreated(address) || subscriptions.hasAnyTo(address) || NamePattern.hasWildcards(address.name());
    }

    private void checkQueue(Address address) throws BrokerException {
        Names.check("queue", address.name());
        if (address.isTopic()) {
            throw Names.invalid("The " + address + " is not a queue.");
        }
        checkExists(address);
    }

    private void forgetUnusedQueues() {
        for (Iterator<Backlog> all = queues.values().iterator(); all.hasNext(); ) {
            Backlog queue = all.next();
            if (queue.isUnused()
                    && queue.identity() instanceof QueueIdentity identity
                    && identity.isDurable()
                    && queue.policy().autoCreate()
                    && !isCreated(identity.source())) {
                identity.removeEntry();
                queue.delete();
                all.remove();
            }
        }
        crowdedAt = Math.max(MANY_QUEUES, 2 * queues.size());
    }

    private Backlog addQueue(Address address, long entryKey) {
        Backlog queue = new Backlog(inventory, new QueueIdentity(address, ledger, entryKey));
        queues.put(address, queue);
        return queue;
    }
}

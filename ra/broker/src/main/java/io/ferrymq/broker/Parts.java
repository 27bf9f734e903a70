package io.ferrymq.broker;

import io.ferrymq.broker.access.Users;
import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.broker.admin.Office;
import io.ferrymq.broker.admin.Workings;
import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.forwarding.Routes;
import io.ferrymq.broker.forwarding.Works;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Body;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.policy.PolicySource;
import io.ferrymq.broker.routing.Destinations;
import io.ferrymq.broker.routing.Duplicates;
import io.ferrymq.broker.routing.Router;
import io.ferrymq.broker.routing.Subscriptions;
import io.ferrymq.broker.transaction.Capacity;
import io.ferrymq.broker.transaction.Outcomes;
import io.ferrymq.broker.transaction.PreparedBranches;
import io.ferrymq.broker.transaction.Transactions;
import io.ferrymq.broker.transaction.Transfers;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.store.Scheduler;
import io.ferrymq.store.Store;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The parts of one broker, wired together. All of them are guarded by its {@link Turns}. */
final class Parts {
    final Store store;
    final Ledger ledger;
    final Turns turns;
    final Bodies bodies;
    final Inventory inventory;
    final Subscriptions subscriptions;
    final Destinations destinations;
    final Duplicates duplicates;
    final Capacity capacity;
    final Transactions transactions;
    final PreparedBranches branches;
    final Outcomes outcomes;
    final Set<Tenancy> tenancies = new LinkedHashSet<>();
    final Map<UUID, Tenancy> remoteClients = new HashMap<>();
    final Set<String> clientIds = new HashSet<>();
    final Map<String, CommitLog.Kept> commitRecords = new HashMap<>();
    final SizeLimit sizeLimit;
    final long startedAt;
    final Cluster cluster;
    private final Transfers transfers;
    private final Users users;
    private final @Nullable PolicySource policies;
    long lastTenancyNumber;

    /** Made when a bridge first needs it. */
    private @Nullable Routes routes;

    /** Made when an operator first comes, and guarded by this object's monitor. */
    private @Nullable Office office;

    Parts(
            Store store,
            Scheduler scheduler,
            Settings settings,
            Users users,
            @Nullable PolicySource policies,
            Cluster cluster) {
        this.cluster = cluster;
        this.users = users;
        this.policies = policies;
        this.store = store;
        startedAt = scheduler.now();
        ledger = new Ledger(store);
        turns = new Turns(store, ledger, scheduler);
        bodies = new Bodies(store, ledger, settings.get(BrokerSettings.MEMORY_BUDGET));
        inventory = new Inventory(turns, ledger, bodies);
        if (policies != null) {
            inventory.setPolicies(policies.read());
        }
        subscriptions = new Subscriptions(inventory, ledger);
        destinations = new Destinations(inventory, ledger, subscriptions);
        Router router = new Router(ledger, bodies, inventory, destinations, subscriptions);
        long indexLimit = settings.get(BrokerSettings.INDEX_LIMIT);
        duplicates = new Duplicates(
                store, turns, ledger, bodies, settings.get(BrokerSettings.IDEMPOTENCY_WINDOW), indexLimit);
        capacity = new Capacity(indexLimit, store, ledger, bodies, inventory, router, duplicates);
        transactions = new Transactions(store, turns, bodies, inventory, router, capacity, duplicates);
        transfers = new Transfers(bodies, router, capacity);
        branches = new PreparedBranches(turns, ledger, bodies, inventory, transactions, capacity, duplicates);
        outcomes = new Outcomes(turns, ledger);
        sizeLimit = new SizeLimit(Math.toIntExact(settings.get(BrokerSettings.MAX_MESSAGE_SIZE)));
    }

    Routes routes() {
        if (routes == null) {
            Works works = new Works(
                    turns,
                    ledger,
                    bodies,
                    inventory,
                    destinations,
                    subscriptions,
                    transactions,
                    transfers,
                    branches.batches(),
                    sizeLimit);
            routes = new Routes(works, capacity.limitBytes());
        }
        return routes;
    }

    synchronized Office office() {
        if (office == null) {
            office = new Office(new Workings(
                    store,
                    ledger,
                    turns,
                    bodies,
                    inventory,
                    destinations,
                    subscriptions,
                    capacity,
                    duplicates,
                    transfers,
                    branches,
                    () -> tenancies,
                    users,
                    policies,
                    cluster,
                    startedAt));
        }
        return office;
    }

    synchronized void closeOffice() {
        if (office != null) {
            office.close();
        }
    }

    /** Reads a body between turns, and returns null if its message has gone meanwhile. */
    @Nullable
    EncodedMessage read(Body body) throws BrokerException {
        return bodies.readBetween(turns, body);
    }
}

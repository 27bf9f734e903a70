package io.ferrymq.broker;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Users;
import io.ferrymq.broker.admin.BridgeRoute;
import io.ferrymq.broker.admin.BrokerAdministration;
import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.policy.PolicySource;
import io.ferrymq.protocol.forwarding.RouteEnd;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.store.Scheduler;
import io.ferrymq.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A running broker on one store. Thread-safe. */
public final class Broker implements Closeable {
    private static final String EMBEDDED = "embedded";

    private final Parts parts;
    private final Users users;
    private final long runningKey;

    private Broker(Parts parts, Users users, long runningKey) {
        this.parts = parts;
        this.users = users;
        this.runningKey = runningKey;
    }

    /** Rebuilds the broker's state from the store. The caller closes the store only if this fails. */
    public static Broker start(Store store, Scheduler scheduler, Settings settings, Users users)
            throws BrokerException {
        return start(store, scheduler, settings, users, null, Cluster.NONE);
    }

    /** The same, with policies, unless their source is null, and with the nodes that replicate the store. */
    public static Broker start(
            Store store,
            Scheduler scheduler,
            Settings settings,
            Users users,
            @Nullable PolicySource policies,
            Cluster cluster)
            throws BrokerException {
        Parts parts = new Parts(store, scheduler, settings, users, policies, cluster);
        long runningKey = parts.turns.query(() -> {
            new Restart(parts).restore();
            store.start(parts.turns::fail);
            parts.ledger.requireSync();
            return parts.ledger.put(new Entry.Running());
        });
        parts.turns.run(parts.ledger::requireSync).await();
        Broker broker = new Broker(parts, users, runningKey);
        parts.turns.onFailure(broker::tellLinks);
        return broker;
    }

    /**
     * Opens a link whose calls are plain method calls.
     *
     * @param onClose runs once, after the link has closed
     */
    public Link connect(Credentials credentials, Runnable onClose) throws BrokerException {
        return linkFor(new Tenancy(parts, users.logIn(credentials), EMBEDDED, onClose));
    }

    /**
     * Opens such a link, with every right, for a part of the broker's own. What it makes belongs to a user of this name,
     * which must be one that no real user can have.
     */
    public Link connectFromWithin(String name) throws BrokerException {
        return linkFor(new Tenancy(parts, new Permissions(name, Permissions.OPEN.patterns()), EMBEDDED, () -> {}));
    }

    /** Opens the broker's end of a connection from a client that has logged in with {@link #users}. */
    public ServedLink serve(Permissions permissions, UUID client, String address) throws BrokerException {
        return new ServedLink(parts, permissions, client, address);
    }

    /**
     * Returns the broker as a user who has logged in may administer it. It is no connection, and needs no closing.
     *
     * @param from says where the user is, for the audit line
     */
    public BrokerAdministration administer(Permissions permissions, String from) {
        return parts.office().open(permissions, from);
    }

    /** Lets operators see the routes of the broker's bridges. */
    public void showRoutes(List<? extends BridgeRoute> routes) {
        parts.office().showRoutes(routes);
    }

    public Sender sender() {
        return new Sender(parts);
    }

    /** See {@link RouteEnd#site}. */
    public UUID site() throws BrokerException {
        return parts.turns.queryDurably(() -> parts.routes().site());
    }

    /** Returns where the transaction manager of a bridge's route keeps its decisions. */
    public CommitLog commitLog(String route) {
        return new CommitLog(parts, route);
    }

    /** Refuses a message that the broker's limits and policies would refuse now. It sends nothing. */
    public void checkRoomFor(EncodedMessage message) throws BrokerException {
        parts.turns.run(() -> parts.transactions.rehearse(message));
    }

    public Cluster cluster() {
        return parts.cluster;
    }

    public boolean isReplicated() {
        return parts.cluster != Cluster.NONE;
    }

    public Users users() {
        return users;
    }

    /** Tells the listener once if the broker stops to protect its data. */
    public void onFailure(Consumer<BrokerException> listener) {
        parts.turns.onFailure(listener);
    }

    /** Rolls back what is under way, records that this was no crash, and closes the store. */
    @Override
    public void close() throws IOException {
        parts.turns.runIfRunning(() -> {
            for (Tenancy tenancy : List.copyOf(parts.tenancies)) {
                tenancy.end();
            }
            parts.ledger.remove(runningKey);
            parts.turns.stop();
        });
        parts.closeOffice();
        parts.store.close();
    }

    private Link linkFor(Tenancy tenancy) throws BrokerException {
        parts.turns.run(tenancy::begin);
        return new BrokerLink(parts, tenancy, Witness.NONE);
    }

    private void tellLinks(BrokerException failure) {
        // No turn can run any more, so the links stay as they are.
        List<Tenancy> tenancies;
        synchronized (parts.turns) {
            tenancies = List.copyOf(parts.tenancies);
        }
        tenancies.forEach(tenancy -> tenancy.fail(failure));
    }
}

package io.ferrymq.broker.forwarding;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.broker.transaction.BranchSummary;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.forwarding.Supply;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who has claimed each route that starts or ends at this broker, and what it remembers of them. Guarded by {@link Turns}. */
public final class Routes {
    final Works broker;
    final Positions positions;
    final Arrivals arrivals;

    private final Map<UUID, Source> sources = new HashMap<>();
    private final Map<UUID, Target> targets = new HashMap<>();
    private @Nullable UUID site;

    public Routes(Works broker, long indexLimitBytes) {
        this.broker = broker;
        positions = new Positions(broker.ledger());
        arrivals = new Arrivals(broker.ledger(), indexLimitBytes);
    }

    /** Takes back the entries in the order of their keys. */
    public void restore(long key, Entry entry) {
        if (entry instanceof Entry.Site kept) {
            site = kept.id();
        } else if (entry instanceof Entry.RoutePosition position) {
            positions.restore(key, position);
        } else if (entry instanceof Entry.Arrived arrived) {
            arrivals.restore(key, arrived);
        }
    }

    /** Returns the broker's lasting identity, which is on disk once the current turn is. */
    public UUID site() {
        if (site == null) {
            // Not the store's id, which the copies of a directory share even if they were made before it had a bridge.
            site = UUID.randomUUID();
            broker.ledger().put(new Entry.Site(site));
        }
        broker.ledger().requireSync();
        return site;
    }

    /** The end may be used once the current turn is durable. */
    public Source claimSource(
            RouteId route, Supply supply, Selector selector, Permissions permissions, Runnable onReady)
            throws BrokerException {
        checkMayClaim(supply.source(), Right.CONSUME, sources.get(route.id()), permissions);
        for (BranchSummary batch : broker.inDoubt().of(route)) {
            batch.checkOpenTo(permissions);
        }
        Source.backlogOf(broker, supply, selector, permissions);
        Source source = new Source(this, route, supply, selector, permissions, onReady);
        supersede(sources.put(route.id(), source));
        return source;
    }

    /** The end may be used once the current turn is durable. */
    public Target claimTarget(RouteId route, Address destination, Permissions permissions, Runnable onReady)
            throws BrokerException {
        checkMayClaim(destination, Right.SEND, targets.get(route.id()), permissions);
        Entry.RoutePosition last = positions.find(route);
        if (last != null) {
            checkOwner(last.owner(), Right.SEND, last.destination(), permissions);
        }
        Target target = new Target(this, route, destination, permissions, onReady);
        supersede(targets.put(route.id(), target));
        return target;
    }

    void forget(End end) {
        sources.remove(end.route.id(), end);
        targets.remove(end.route.id(), end);
    }

    private void checkMayClaim(Address destination, Right right, @Nullable End earlier, Permissions permissions)
            throws BrokerException {
        Names.check("destination", destination.name());
        if (destination.isTemporary()) {
            throw Names.invalid("A bridge cannot forward from or to the " + destination + ".");
        }
        permissions.check(right, destination);
        broker.destinations().checkMayCreate(destination);
        if (earlier != null) {
            checkOwner(earlier.permissions.user(), right, earlier.destination, permissions);
        }
    }

    private static void checkOwner(String owner, Right right, Address destination, Permissions permissions)
            throws BrokerException {
        if (!permissions.mayActFor(owner, right, destination)) {
            throw new BrokerException(
                    BrokerException.Reason.NOT_ALLOWED,
                    "The route belongs to another user, and the user " + Text.quote(permissions.user())
                            + " has no administer permission for its destination. Log in as before, or give the bridge"
                            + " another name.");
        }
    }

    private static void supersede(@Nullable End earlier) {
        if (earlier != null) {
            earlier.end("Another connection has claimed the route. If this recurs, two brokers are running on copies of"
                    + " one data directory; give one of them a new directory.");
        }
    }
}

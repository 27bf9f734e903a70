package io.ferrymq.broker.routing;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.backlog.Keeping;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.policy.Policy;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Puts a message in every backlog that it belongs in, as part of the current turn. */
public final class Router {
    private final Ledger ledger;
    private final Bodies bodies;
    private final Inventory inventory;
    private final Destinations destinations;
    private final Subscriptions subscriptions;

    public Router(
            Ledger ledger, Bodies bodies, Inventory inventory, Destinations destinations, Subscriptions subscriptions) {
        this.ledger = ledger;
        this.bodies = bodies;
        this.inventory = inventory;
        this.destinations = destinations;
        this.subscriptions = subscriptions;
    }

    /** Uses up the parcel. Consumers see the message once the turn is durable. */
    public void route(Parcel parcel) throws IOException {
        route(parcel, targetsOf(parcel));
    }

    /** Like {@link #route(Parcel)}, but to these backlogs, whatever the parcel's destination. */
    public void route(Parcel parcel, List<Backlog> targets) {
        if (parcel.persistent()) {
            ledger.requireSync();
        }
        boolean neededSoon = false;
        for (Backlog target : targets) {
            QueuedMessage message = place(parcel, target, targets.size() == 1);
            ledger.whenDurable(() -> inventory.arrive(message));
            neededSoon |= !target.isDeep() && parcel.timing().deliveryTime() == 0;
        }
        if (!targets.isEmpty()) {
            bodies.fitIntoBudget(parcel.body(), neededSoon);
        }
        bodies.release(parcel.body());
    }

    /** Counts the backlogs that the parcels would go to if no selector turned any down. */
    public long mostCopiesOf(List<Parcel> parcels) {
        long copies = 0;
        for (Parcel parcel : parcels) {
            copies += parcel.destination().isTopic()
                    ? subscriptions.of(parcel.destination()).size()
                    : 1;
        }
        return copies;
    }

    /** Counts the backlogs that the parcels would go to, which may mean reading them. */
    public long copiesOf(List<Parcel> parcels) throws IOException {
        long copies = 0;
        for (Parcel parcel : parcels) {
            copies += parcel.destination().isTopic() ? targetsOf(parcel).size() : 1;
        }
        return copies;
    }

    public void checkMayCreate(Address destination) throws BrokerException {
        destinations.checkMayCreate(destination);
    }

    /**
     * Returns those of the parcel's targets that refuse when they are full, which may mean reading it. Such a queue is
     * made if need be, so that room can be kept in it.
     */
    public List<Backlog> openRefusingTargets(Parcel parcel) throws IOException {
        Address destination = parcel.destination();
        if (destination.isTopic()) {
            return subscriptions.select(parcel, target -> target.policy().refusesWhenFull(), bodies);
        }
        Backlog queue = destinations.queueIfAny(destination);
        Policy policy = queue == null ? inventory.policies().of(destination) : queue.policy();
        return policy.refusesWhenFull() ? targetsOf(parcel) : List.of();
    }

    /** Returns a queue that is not temporary, and makes it if need be, whatever its policy. */
    public Backlog openQueue(Address address) {
        return requireNonNull(destinations.findOrCreateQueue(address));
    }

    public boolean leadsToLargeBacklog(Address destination) {
        Stream<Backlog> backlogs = destination.isTopic()
                ? subscriptions.of(destination).stream()
                : Stream.ofNullable(destinations.queueIfAny(destination));
        return backlogs.anyMatch(Backlog::isLarge);
    }

    /** Makes a queue if need be. A temporary one that has gone is no target. */
    private List<Backlog> targetsOf(Parcel parcel) throws IOException {
        if (parcel.destination().isTopic()) {
            return subscriptions.select(parcel, any -> true, bodies);
        }
        Backlog queue = destinations.findOrCreateQueue(parcel.destination());
        return queue == null ? List.of() : List.of(queue);
    }

    private QueuedMessage place(Parcel parcel, Backlog target, boolean soleTarget) {
        Keeping keeping = Keeping.of(parcel.persistent(), target.identity());
        long key = keeping == Keeping.LOGGED
                ? bodies.storeMessage(target.identity().entryKey(), parcel.timing(), parcel.body(), soleTarget)
                : ledger.newKey();
        return target.receive(key, keeping, parcel.timing(), parcel.body().retain());
    }
}

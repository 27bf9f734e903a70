package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.access.Users;
import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.policy.PolicySource;
import io.ferrymq.broker.routing.Destinations;
import io.ferrymq.broker.routing.Duplicates;
import io.ferrymq.broker.routing.Subscriptions;
import io.ferrymq.broker.transaction.Capacity;
import io.ferrymq.broker.transaction.PreparedBranches;
import io.ferrymq.broker.transaction.Transfers;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.store.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a broker that operators reach.
 *
 * @param tenants to be asked and read within a turn
 */
public record Workings(
        Store store,
        Ledger ledger,
        Turns turns,
        Bodies bodies,
        Inventory inventory,
        Destinations destinations,
        Subscriptions subscriptions,
        Capacity capacity,
        Duplicates duplicates,
        Transfers transfers,
        PreparedBranches branches,
        Supplier<Collection<? extends Tenant>> tenants,
        Users users,
        @Nullable PolicySource policies,
        Cluster cluster,
        long startedAt) {

    /** Within a turn. Whoever may not see a subscription is not told its topic. */
    Backlog find(BacklogId id, Permissions permissions, Right right) throws BrokerException {
        if (!id.kind().isSubscription()) {
            permissions.check(right, Address.queue(id.name()));
        }
        Backlog backlog = destinations.find(id);
        if (backlog == null
                || !permissions.allows(Right.OBSERVE, backlog.identity().source())) {
            throw Names.invalid("There is no " + id
                    + (id.kind().isSubscription() && !permissions.allows(Right.OBSERVE, Permissions.WHOLE_BROKER)
                            ? " that the user " + Text.quote(permissions.user()) + " may observe."
                            : "."));
        }
        permissions.check(right, backlog.identity().source());
        return backlog;
    }

    /** Between turns. Whoever does not administer the place where messages are to go is held to a sender's rules. */
    void checkTarget(Address target, Permissions permissions) throws BrokerException {
        Names.check("destination", target.name());
        if (!permissions.allows(Right.ADMINISTER, target)) {
            permissions.check(Right.SEND, target);
            turns.run(() -> destinations.checkMayCreate(target)).await();
        }
    }

    List<Tenant> allTenants() throws BrokerException {
        return turns.query(() -> List.<Tenant>copyOf(tenants.get()));
    }

    List<Tenant.Bean> beans() throws BrokerException {
        return inSlices(allTenants(), tenant -> Optional.ofNullable(tenant.bean())).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** Asks each item a question, in turns that leave room for others. */
    <T, R> List<R> inSlices(List<T> items, Function<T, R> question) throws BrokerException {
        List<R> answers = new ArrayList<>(items.size());
        for (int from = 0; from < items.size(); from += Turns.SLICE) {
            if (from > 0) {
                Turns.giveWay();
            }
            List<T> slice = items.subList(from, Math.min(from + Turns.SLICE, items.size()));
            answers.addAll(turns.query(() -> slice.stream().map(question).toList()));
        }
        return answers;
    }

    /** Reads between turns, and returns null if the message has gone meanwhile. */
    @Nullable
    EncodedMessage read(QueuedMessage message) throws BrokerException {
        return bodies.readBetween(turns, message.body());
    }
}

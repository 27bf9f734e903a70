package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Identity;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.transaction.Transfer;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.DeadLetters;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.support.Text;
import java.io.Serial;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds where dead letters came from. Anybody who may send can forge one, so the operator must be allowed to put it
 * there. Owned by one step of a job, and used between turns.
 */
final class Origins {
    /** Says why a message has to stay. */
    static final class NoWayBack extends Exception {
        @Serial
        private static final long serialVersionUID = 1;

        NoWayBack(@Nullable String reason) {
            super(reason, null, false, false);
        }
    }

    private final Workings broker;
    private final Permissions permissions;
    private @Nullable Map<String, List<Backlog>> byName;

    Origins(Workings broker, Permissions permissions) {
        this.broker = broker;
        this.permissions = permissions;
    }

    Transfer wayBack(QueuedMessage letter, EncodedMessage message) throws BrokerException, NoWayBack {
        Map<String, @Nullable Object> properties = message.properties();
        if (!(properties.get(DeadLetters.ORIGIN) instanceof String origin)) {
            throw new NoWayBack("It is no dead letter. Move it instead.");
        }
        Envelope envelope = message.envelope();
        Transfer.Target target =
                targetOf(letter, origin, properties.get(DeadLetters.SUBSCRIPTION), envelope.destination());
        try {
            broker.checkTarget(target.source(), permissions);
        } catch (BrokerException e) {
            throw new NoWayBack(e.getMessage());
        }
        properties.keySet().removeAll(DeadLetters.PROPERTIES);
        EncodedMessage revived =
                EncodedMessage.encode(envelope, message.labels(), properties, message.bodyType(), message.body());
        Backlog subscription = target.subscription();
        if (subscription != null && !subscription.identity().wants(revived)) {
            throw new NoWayBack("The subscription " + Text.quote(origin) + " no longer selects it. Move or purge it.");
        }
        return new Transfer(letter, revived.markedAsSeen(), target);
    }

    private Transfer.Target targetOf(QueuedMessage letter, String origin, @Nullable Object mark, Address sentTo)
            throws BrokerException, NoWayBack {
        if (mark == null && !sentTo.isTopic()) {
            return new Transfer.Target(Address.queue(origin), null);
        }
        List<Backlog> named = named(origin);
        List<Backlog> candidates = mark == null ? named : marked(named, mark.toString(), letter);
        if (candidates.size() != 1) {
            throw new NoWayBack("The subscription " + Text.quote(origin)
                    + (candidates.isEmpty()
                            ? " has ended. Start its consumer again, or move the message to a queue."
                            : " cannot be told from another of that name. Move the message to a queue."));
        }
        Address source = candidates.get(0).identity().source();
        return new Transfer.Target(source, source.isTopic() ? candidates.get(0) : null);
    }

    private static List<Backlog> marked(List<Backlog> named, String mark, QueuedMessage letter) {
        List<Backlog> exact = those(
                named,
                identity -> identity.source().isTopic()
                        && DeadLetters.markOf(identity.id()).equals(mark));
        return exact.isEmpty() && mark.startsWith(DeadLetters.markOf(BacklogId.Kind.PLAIN_SUBSCRIPTION))
                ? those(named, identity -> identity.mayInherit(letter))
                : exact;
    }

    private static List<Backlog> those(List<Backlog> backlogs, Predicate<Identity> wanted) {
        return backlogs.stream()
                .filter(backlog -> wanted.test(backlog.identity()))
                .toList();
    }

    private List<Backlog> named(String origin) throws BrokerException {
        if (byName == null) {
            byName = broker.turns().query(broker.inventory()::backlogs).stream()
                    .filter(backlog -> !backlog.identity().source().isTemporary())
                    .collect(Collectors.groupingBy(backlog -> backlog.identity().name()));
        }
        return byName.getOrDefault(origin, List.of());
    }
}

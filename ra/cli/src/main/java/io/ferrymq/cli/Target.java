package io.ferrymq.cli;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.DeadLetters;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.support.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a queue or subscription. Filled in by the parser. */
@SuppressWarnings("NullAway.Init")
final class Target {
    @Parameters(index = "0", paramLabel = "NAME", description = "The queue.")
    private String name;

    @Option(names = "--subscription", description = "NAME is a subscription, as 'ferry subscriptions' lists it.")
    private boolean subscription;

    @Option(names = "--clientId", paramLabel = "ID", description = "NAME is a subscription of this client.")
    private String clientId = "";

    String name() {
        return name;
    }

    boolean isSubscription() {
        return subscription || !clientId.isEmpty();
    }

    /** Takes the first kind that has the name: a lasting queue or subscription before a passing one. */
    BacklogInfo find(Administration broker) throws BrokerException {
        for (BacklogId.Kind kind : BacklogId.Kind.values()) {
            BacklogInfo found = kind.isSubscription() == isSubscription()
                    ? findOrNull(broker, new BacklogId(kind, name, clientId))
                    : null;
            if (found != null) {
                return found;
            }
        }
        throw new CommandFailure(
                Exit.NOT_FOUND,
                isSubscription()
                        ? "There is no subscription " + new SubscriptionName(clientId, name)
                                + ". 'ferry subscriptions' lists them, with their client IDs."
                        : "There is no queue " + Text.quote(name) + ". 'ferry queues' lists them.");
    }

    /** Takes {@code orders} for {@code DLQ.orders} if that exists; an expiry queue may have any name. */
    static BacklogInfo findDeadLetterQueue(Administration broker, String name) throws BrokerException {
        String full = name.startsWith(DeadLetters.QUEUE_PREFIX) ? name : DeadLetters.QUEUE_PREFIX + name;
        BacklogInfo found = findOrNull(broker, BacklogId.queue(full));
        if (found == null) {
            found = findOrNull(broker, BacklogId.queue(name));
        }
        if (found == null) {
            throw new CommandFailure(
                    Exit.NOT_FOUND, "There is no queue " + Text.quote(full) + ". 'ferry dead-letters' lists them.");
        }
        return found;
    }

    private static @Nullable BacklogInfo findOrNull(Administration broker, BacklogId id) throws BrokerException {
        try {
            return broker.backlog(id);
        } catch (BrokerException e) {
            if (e.reason() != BrokerException.Reason.INVALID_DESTINATION) {
                throw e;
            }
            return null;
        }
    }
}

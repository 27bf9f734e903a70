package io.ferrymq.broker.routing;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.backlog.Identity;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.selector.Candidate;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.support.Text;

/**
 * A standing request for a topic's messages.
 *
 * @param owner the user who made it
 * @param entryKey {@link Ledger#NO_KEY} unless it is durable
 * @param number tells it from others if it is neither durable nor shared. It is a key, so a dead letter's is higher than
 *     that of its subscription, and lower than that of any later one, across restarts too.
 */
record Subscription(Address topic, Selector selector, SubscriptionTerms terms, String owner, long entryKey, long number)
        implements Identity {

    @Override
    public BacklogId id() {
        if (isPlain()) {
            return new BacklogId(BacklogId.Kind.PLAIN_SUBSCRIPTION, Long.toString(number), "");
        }
        return new BacklogId(
                terms.durable() ? BacklogId.Kind.DURABLE_SUBSCRIPTION : BacklogId.Kind.SHARED_SUBSCRIPTION,
                terms.name().name(),
                terms.name().clientId());
    }

    @Override
    public String selectorText() {
        return selector.text();
    }

    @Override
    public boolean wants(EncodedMessage message) {
        return !terms.excludes(message.envelope().origin()) && selector.matches(new Candidate(message, 1));
    }

    @Override
    public Address source() {
        return topic;
    }

    @Override
    public String name() {
        return topic.name() + "." + terms.name().name();
    }

    @Override
    public boolean isDurable() {
        return terms.durable();
    }

    /** A bean's does if it was deployed afterwards. An earlier one had a copy of its own, and a nameless one is a stranger. */
    @Override
    public boolean mayInherit(QueuedMessage letter) {
        return isPlain() && !terms.name().name().isEmpty() && number > letter.key();
    }

    private boolean isPlain() {
        return !terms.durable() && !terms.shared();
    }

    boolean asksFor(Address otherTopic, Selector otherSelector, SubscriptionTerms otherTerms) {
        return topic.equals(otherTopic) && selector.equals(otherSelector) && terms.equals(otherTerms);
    }

    void checkOpenTo(Permissions permissions) throws BrokerException {
        if (!permissions.mayActFor(owner, Right.CONSUME, topic)) {
            throw new BrokerException(
                    BrokerException.Reason.NOT_ALLOWED,
                    "The subscription " + terms.name() + " belongs to another user, and the user "
                            + Text.quote(permissions.user()) + " has no administer permission for its topic.");
        }
    }
}

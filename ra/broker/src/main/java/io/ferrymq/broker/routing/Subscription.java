package io.ferrymq.broker.routing;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.backlog.Identity;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;

/**
 * A standing request for a topic's messages.
 *
 * @param owner the user who made it
 * @param entryKey {@link Ledger#NO_KEY} unless it is durable
 */
record Subscription(Address topic, Selector selector, SubscriptionTerms terms, String owner, long entryKey)
        implements Identity {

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

package io.ferrymq.broker.routing;

import io.ferrymq.broker.backlog.Identity;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.selector.Selector;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;

/**
 * A standing request for a topic's messages.
 *
 * @param entryKey {@link Ledger#NO_KEY} unless it is durable
 */
record Subscription(Address topic, Selector selector, SubscriptionTerms terms, long entryKey) implements Identity {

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
}

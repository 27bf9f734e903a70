package io.ferrymq.simulation.model;

import io.ferrymq.protocol.link.SubscriptionTerms;

/** What a subscription asks for. */
public record Subscription(Topics topics, Filter filter, SubscriptionTerms terms) {
    boolean wants(Letter letter) {
        return topics.covered.contains(letter.envelope().destination().name())
                && filter.selects(letter)
                && letter.envelope().origin() != terms.excludedOrigin();
    }
}

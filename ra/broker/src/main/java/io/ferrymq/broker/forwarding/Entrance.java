package io.ferrymq.broker.forwarding;

import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.SizeLimit;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;

/**
 * What a route's target lets in. The source asks first, so that it never sends a message that would stop the route.
 * Immutable.
 */
final class Entrance {
    private final Address destination;
    private final NamePattern pattern;
    private final SizeLimit limit;

    Entrance(Address destination, SizeLimit limit) {
        this.destination = destination;
        this.limit = limit;
        pattern = NamePattern.of(destination.name());
    }

    void check(EncodedMessage message) throws BrokerException {
        limit.check(message);
        Address to = message.envelope().destination();
        Names.checkForSending(to);
        boolean topics = destination.isTopic() && to.kind() == destination.kind();
        if (!to.equals(destination) && !(topics && pattern.covers(NamePattern.of(to.name())))) {
            throw Names.invalid("A message for the " + to + " does not belong on a route to the " + destination + ".");
        }
    }
}

package io.ferrymq.broker.routing;

import io.ferrymq.broker.ledger.Body;
import io.ferrymq.broker.ledger.Timing;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.Envelope;

/** A message that the broker has taken in but not yet routed. It is one of its body's holders. */
public record Parcel(Address destination, long origin, boolean persistent, Timing timing, Body body) {

    public static Parcel of(Envelope envelope, int group, Body body) {
        return new Parcel(
                envelope.destination(), envelope.origin(), envelope.persistent(), Timing.of(envelope, group), body);
    }
}

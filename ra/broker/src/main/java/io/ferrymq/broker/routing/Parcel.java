package io.ferrymq.broker.routing;

import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Body;
import io.ferrymq.broker.ledger.Timing;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import org.jspecify.annotations.Nullable;

/**
 * A message that the broker has taken in but not yet routed. It is one of its body's holders.
 *
 * @param fingerprint null unless it has an idempotency key that is still to be used
 */
public record Parcel(
        Address destination,
        long origin,
        boolean persistent,
        Timing timing,
        Body body,
        @Nullable Fingerprint fingerprint) {
    public Parcel(Address destination, long origin, boolean persistent, Timing timing, Body body) {
        this(destination, origin, persistent, timing, body, null);
    }

    /** Takes in a client's message, whose envelope the caller has read. After a refusal it holds nothing. */
    public static Parcel of(EncodedMessage message, Envelope envelope, Bodies bodies) throws BrokerException {
        Fingerprint fingerprint = message.hasNewKey() ? Fingerprint.of(message) : null;
        Timing timing = Timing.of(envelope, message.group());
        return new Parcel(
                envelope.destination(),
                envelope.origin(),
                envelope.persistent(),
                timing,
                bodies.hold(message),
                fingerprint);
    }
}

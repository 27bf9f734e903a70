package io.ferrymq.behaviour.network;

import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.UUID;

/** Parts of commands, for tests that go beneath the standard API. */
public final class Parts {
    private Parts() {}

    public static FeedRequest feedOf(Address source, String selector) {
        return new FeedRequest(
                source, selector, SubscriptionTerms.PLAIN, RetryPolicy.AT_ONCE, Ordering.SEQUENTIAL, true);
    }

    /** Returns the same bytes each time, so that a seed repeats what is done to them. */
    public static EncodedMessage messageTo(Address destination) {
        return message(new UUID(0, 1), destination, Map.of("size", 2), BodyType.TEXT, new byte[0]);
    }

    /** Returns a new message, whatever the Messaging API would say to its content. */
    public static EncodedMessage messageTo(
            Address destination, Map<String, Object> properties, BodyType type, byte[] body) {
        return message(UUID.randomUUID(), destination, properties, type, body);
    }

    private static EncodedMessage message(
            UUID id, Address destination, Map<String, Object> properties, BodyType type, byte[] body) {
        Envelope envelope = new Envelope(id, 0, destination, true, 4, 0, 0, 0);
        return EncodedMessage.encode(envelope, Labels.NONE, properties, type, ByteBuffer.wrap(body));
    }
}

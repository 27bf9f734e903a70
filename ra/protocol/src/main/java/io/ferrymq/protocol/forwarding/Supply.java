package io.ferrymq.protocol.forwarding;

import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import java.nio.ByteBuffer;

/**
 * What a route takes from its source.
 *
 * @param selector empty for all messages
 * @param subscription ignored for a queue
 */
public record Supply(Address source, String selector, SubscriptionName subscription) {
    public static Supply read(ByteBuffer in) {
        return new Supply(Address.read(in), Values.readString(in), SubscriptionName.read(in));
    }

    public void write(ByteWriter out) {
        source.write(out);
        subscription.write(out.putString(selector));
    }
}

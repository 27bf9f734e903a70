package io.ferrymq.broker.ledger;

import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import java.nio.ByteBuffer;

/**
 * What decides when a message is delivered. Times are epoch milliseconds.
 *
 * @param expiration zero for never
 * @param deliveryTime zero for at once
 * @param group see {@link EncodedMessage#group}
 */
public record Timing(int priority, long expiration, long deliveryTime, int group) {
    static final int BYTES = 1 + 2 * Long.BYTES + Integer.BYTES;

    public static Timing of(Envelope envelope, int group) {
        return new Timing(
                envelope.priority(), envelope.expiration(), envelope.isDelayed() ? envelope.deliveryTime() : 0, group);
    }

    static Timing read(ByteBuffer in) {
        return new Timing(in.get(), in.getLong(), in.getLong(), in.getInt());
    }

    void write(ByteWriter out) {
        out.putByte(priority).putLong(expiration).putLong(deliveryTime).putInt(group);
    }
}

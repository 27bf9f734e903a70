package io.ferrymq.protocol.message;

import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * The headers that a send assigns. Times are epoch milliseconds.
 *
 * @param origin identifies the sending connection, for subscribers that ask for no local messages
 * @param expiration zero if the message never expires
 */
public record Envelope(
        UUID id,
        long origin,
        Address destination,
        boolean persistent,
        int priority,
        long timestamp,
        long expiration,
        long deliveryTime) {

    public static final int HIGHEST_PRIORITY = 9;

    public static boolean isPriority(int number) {
        return number >= 0 && number <= HIGHEST_PRIORITY;
    }

    /** Returns the value of {@code JMSMessageID}. */
    public String messageId() {
        return "ID:" + id;
    }

    public boolean isDelayed() {
        return deliveryTime > timestamp;
    }

    public Envelope withoutExpiration() {
        return new Envelope(id, origin, destination, persistent, priority, timestamp, 0, deliveryTime);
    }

    static Envelope read(ByteBuffer in) {
        UUID id = Values.readUuid(in);
        return new Envelope(
                id, in.getLong(), Address.read(in), in.get() != 0, in.get(), in.getLong(), in.getLong(), in.getLong());
    }

    void write(ByteWriter out) {
        out.putUuid(id).putLong(origin);
        destination.write(out);
        out.putBoolean(persistent).putByte(priority);
        out.putLong(timestamp).putLong(expiration).putLong(deliveryTime);
    }
}

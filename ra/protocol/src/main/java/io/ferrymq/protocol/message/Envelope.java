package io.ferrymq.protocol.message;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * The headers that a send assigns. Times are epoch milliseconds.
 *
 * @param origin identifies the sending connection, for subscribers that ask for no local messages
 * @param expiration zero if the message never expires
 * @param trail a mark for each queue or topic, of whichever broker, that a bridge has taken the message from
 */
public record Envelope(
        UUID id,
        long origin,
        Address destination,
        boolean persistent,
        int priority,
        long timestamp,
        long expiration,
        long deliveryTime,
        List<Long> trail) {

    public static final int HIGHEST_PRIORITY = 9;

    /** Makes the envelope of a new message. */
    public Envelope(
            UUID id,
            long origin,
            Address destination,
            boolean persistent,
            int priority,
            long timestamp,
            long expiration,
            long deliveryTime) {
        this(id, origin, destination, persistent, priority, timestamp, expiration, deliveryTime, List.of());
    }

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
        return new Envelope(id, origin, destination, persistent, priority, timestamp, 0, deliveryTime, trail);
    }

    /** Returns the envelope with which the message leaves the place that has this mark. */
    public Envelope forwardedTo(Address target, long mark) {
        List<Long> longer = new ArrayList<>(trail.size() + 1);
        longer.addAll(trail);
        longer.add(mark);
        return new Envelope(id, origin, target, persistent, priority, timestamp, expiration, deliveryTime, longer);
    }

    static Envelope read(ByteBuffer in) {
        UUID id = Values.readUuid(in);
        return new Envelope(
                id,
                in.getLong(),
                Address.read(in),
                in.get() != 0,
                in.get(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.hasRemaining() ? readTrail(in) : List.of());
    }

    /** It runs to the end of the envelope's section. */
    private static List<Long> readTrail(ByteBuffer in) {
        List<Long> trail = new ArrayList<>(2);
        while (in.hasRemaining()) {
            trail.add(in.getLong());
        }
        return trail;
    }

    void write(ByteWriter out) {
        out.putUuid(id).putLong(origin);
        destination.write(out);
        out.putBoolean(persistent).putByte(priority);
        out.putLong(timestamp).putLong(expiration).putLong(deliveryTime);
        for (int i = 0; i < trail.size(); i++) {
            out.putLong(trail.get(i));
        }
    }
}

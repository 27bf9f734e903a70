package io.ferrymq.simulation.forwarding;

import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.simulation.support.Invariant;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What has been sent at the source, and what has become of each message. A message's number is in its ID. */
final class Waybills {
    private static final class Waybill {
        final EncodedMessage message;

        /** Whether it has to turn up. */
        boolean owed;

        boolean seen;

        /** Whether a consumer's commit has been confirmed, or it is non-persistent and has been seen. */
        boolean ended;

        Waybill(EncodedMessage message) {
            this.message = message;
        }
    }

    private final List<Waybill> all = new ArrayList<>();

    /** The latest that has reached the target, of the persistent ones and of the others. */
    private final Map<Boolean, Integer> latest = new HashMap<>();

    EncodedMessage write(Address destination, boolean persistent, byte[] body, boolean grouped) {
        Envelope envelope = new Envelope(new UUID(0, all.size()), 1, destination, persistent, 4, 0, 0, 0);
        EncodedMessage message = EncodedMessage.encode(
                envelope,
                Labels.NONE,
                grouped ? Map.of("JMSXGroupID", "group") : Map.of(),
                BodyType.BYTES,
                ByteBuffer.wrap(body));
        all.add(new Waybill(message));
        return message;
    }

    void confirm(EncodedMessage sent) {
        of(sent).owed = true;
    }

    /** Either broker has restarted. */
    void excuseNonPersistent() {
        all.forEach(waybill -> waybill.owed &= waybill.message.envelope().persistent());
    }

    /** Judges a message that a consumer has at the target. */
    void arrive(EncodedMessage message) {
        int number = numberOf(message);
        boolean persistent = message.envelope().persistent();
        if (!of(message).seen) {
            Integer before = latest.put(persistent, number);
            Invariant.ORDER_HOLDS.check(before == null || before < number, () -> number + " comes after " + before);
        }
        see(message);
    }

    /** Judges a message that a consumer has, anywhere. */
    void see(EncodedMessage message) {
        Waybill waybill = of(message);
        Invariant.NOTHING_COMMITTED_REPEATS.check(!waybill.ended, () -> numberOf(message) + " is there twice");
        Invariant.BODIES_ARE_INTACT.check(
                message.body().equals(waybill.message.body()) && message.group() == waybill.message.group(),
                () -> numberOf(message) + " has changed");
        waybill.seen = true;
        waybill.ended = !message.envelope().persistent();
    }

    void end(EncodedMessage message) {
        of(message).ended = true;
    }

    void checkAllSeen() {
        for (Waybill waybill : all) {
            Invariant.NOTHING_CONFIRMED_IS_LOST.check(
                    waybill.seen || !waybill.owed, () -> waybill.message.envelope() + " is nowhere");
        }
    }

    private Waybill of(EncodedMessage message) {
        return all.get(numberOf(message));
    }

    private static int numberOf(EncodedMessage message) {
        return (int) message.envelope().id().getLeastSignificantBits();
    }
}

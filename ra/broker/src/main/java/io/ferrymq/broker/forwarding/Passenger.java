package io.ferrymq.broker.forwarding;

import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import org.jspecify.annotations.Nullable;

/**
 * A message that a source has taken. Once it is examined, it is readdressed or refused, or else it has been at the target
 * before. Owned by the thread that polls.
 */
final class Passenger {
    final QueuedMessage message;
    final int bytes;

    @Nullable
    EncodedMessage readdressed;

    @Nullable
    String refusal;

    private final boolean seen;

    /** Within a turn. */
    Passenger(Works broker, QueuedMessage message) {
        this.message = message;
        bytes = broker.bodies().sizeOf(message.body());
        seen = broker.inventory().deliveryCount(message) > 1;
    }

    /** Between turns. */
    void examine(Works broker, Crossing crossing) throws BrokerException {
        EncodedMessage original = broker.bodies().readBetween(broker.turns(), message.body());
        if (original == null) {
            // The run has ended meanwhile, as the next turn will find.
            return;
        }
        Envelope envelope = original.envelope();
        if (crossing.hasBeenAtTarget(envelope)) {
            return;
        }
        try {
            readdressed = crossing.readdress(original, envelope, seen);
        } catch (BrokerException e) {
            refusal = e.getMessage();
        }
    }
}

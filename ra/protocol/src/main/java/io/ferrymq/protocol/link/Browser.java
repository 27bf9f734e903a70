package io.ferrymq.protocol.link;

import io.ferrymq.protocol.message.EncodedMessage;
import org.jspecify.annotations.Nullable;

/** Looks through a queue in delivery order, without taking anything. Owned by one thread at a time. */
public interface Browser {

    /** A waiting message, and the {@code JMSXDeliveryCount} that its next delivery would have. */
    record Sighting(EncodedMessage message, int count) {}

    /** Returns null at the end. */
    @Nullable
    Sighting next() throws BrokerException;
}

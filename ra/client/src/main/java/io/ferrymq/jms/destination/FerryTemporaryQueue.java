package io.ferrymq.jms.destination;

import io.ferrymq.protocol.message.Address;
import jakarta.jms.TemporaryQueue;
import org.jspecify.annotations.Nullable;

/** A queue that lasts no longer than the connection that made it. */
public final class FerryTemporaryQueue extends TemporaryDestination implements TemporaryQueue {
    private static final long serialVersionUID = 1;

    public FerryTemporaryQueue(String name, @Nullable TemporaryOwner owner) {
        super(Address.Kind.TEMPORARY_QUEUE, name, owner);
    }

    @Override
    public String getQueueName() {
        return getName();
    }
}

package io.ferrymq.jms.destination;

import io.ferrymq.protocol.message.Address;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.Queue;

/** A queue, and the resource adapter's admin object for {@link Queue}. */
public final class FerryQueue extends AdministeredDestination implements Queue {
    private static final long serialVersionUID = 1;

    public FerryQueue() {
        super(Address.Kind.QUEUE);
    }

    public FerryQueue(String name) {
        this();
        setName(name);
    }

    @Override
    public String getQueueName() throws InvalidDestinationException {
        return address().name();
    }
}

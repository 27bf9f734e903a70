package io.ferrymq.jms.destination;

import io.ferrymq.protocol.message.Address;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.Topic;

/** A topic, and the resource adapter's admin object for {@link Topic}. */
public final class FerryTopic extends AdministeredDestination implements Topic {
    private static final long serialVersionUID = 1;

    public FerryTopic() {
        super(Address.Kind.TOPIC);
    }

    public FerryTopic(String name) {
        this();
        setName(name);
    }

    @Override
    public String getTopicName() throws InvalidDestinationException {
        return address().name();
    }
}

package io.ferrymq.jms.destination;

import io.ferrymq.protocol.message.Address;
import jakarta.jms.TemporaryTopic;
import org.jspecify.annotations.Nullable;

/** A topic that lasts no longer than the connection that made it. */
public final class FerryTemporaryTopic extends TemporaryDestination implements TemporaryTopic {
    private static final long serialVersionUID = 1;

    public FerryTemporaryTopic(String name, @Nullable TemporaryOwner owner) {
        super(Address.Kind.TEMPORARY_TOPIC, name, owner);
    }

    @Override
    public String getTopicName() {
        return getName();
    }
}

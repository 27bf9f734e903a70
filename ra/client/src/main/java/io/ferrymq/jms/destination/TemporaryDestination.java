package io.ferrymq.jms.destination;

import io.ferrymq.protocol.message.Address;
import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/** A temporary queue or topic. Only the instance that its connection handed out has an owner, and can be deleted. */
abstract sealed class TemporaryDestination extends FerryDestination permits FerryTemporaryQueue, FerryTemporaryTopic {
    private static final long serialVersionUID = 1;

    private final String name;
    private final transient @Nullable TemporaryOwner owner;

    TemporaryDestination(Address.Kind kind, String name, @Nullable TemporaryOwner owner) {
        super(kind);
        this.name = name;
        this.owner = owner;
    }

    @Override
    public String getName() {
        return name;
    }

    public void delete() throws JMSException {
        if (owner == null) {
            throw new JMSException(
                    "Only the connection that made " + this + " may delete it, through the object that it returned");
        }
        owner.delete(address());
    }
}

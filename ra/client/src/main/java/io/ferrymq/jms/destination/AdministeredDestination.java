package io.ferrymq.jms.destination;

import io.ferrymq.protocol.message.Address;
import org.jspecify.annotations.Nullable;

/**
 * A queue or topic as a JavaBean, which a server configures before it shares it. Servers disagree on what the name is
 * called, so {@code destinationName}, {@code destination} and {@code physicalName} are aliases of {@code name}.
 */
public abstract sealed class AdministeredDestination extends FerryDestination permits FerryQueue, FerryTopic {
    private static final long serialVersionUID = 1;

    private @Nullable String name;

    AdministeredDestination(Address.Kind kind) {
        super(kind);
    }

    @Override
    public @Nullable String getName() {
        return name;
    }

    /** Ignores a null or empty name, which is what a server passes for each alias that the user left unset. */
    public void setName(@Nullable String name) {
        if (name != null && !name.isEmpty()) {
            this.name = name;
        }
    }

    public @Nullable String getDestinationName() {
        return name;
    }

    public void setDestinationName(@Nullable String name) {
        setName(name);
    }

    public @Nullable String getDestination() {
        return name;
    }

    public void setDestination(@Nullable String name) {
        setName(name);
    }

    public @Nullable String getPhysicalName() {
        return name;
    }

    public void setPhysicalName(@Nullable String name) {
        setName(name);
    }
}

package io.ferrymq.jms.destination;

import io.ferrymq.protocol.message.Address;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A destination of Ferry's. Two are equal if they have the same kind and name. */
public abstract sealed class FerryDestination implements Destination, Serializable
        permits AdministeredDestination, TemporaryDestination {
    private static final long serialVersionUID = 1;

    private final Address.Kind kind;

    FerryDestination(Address.Kind kind) {
        this.kind = kind;
    }

    /** Returns the name in the broker, or null if none has been set. */
    public abstract @Nullable String getName();

    final Address address() throws InvalidDestinationException {
        String name = getName();
        if (name == null) {
            throw new InvalidDestinationException("This " + getClass().getSimpleName()
                    + " has no name: set its property 'name' to the destination's name in the broker");
        }
        return new Address(kind, name);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof FerryDestination that && kind == that.kind && Objects.equals(getName(), that.getName());
    }

    @Override
    public final int hashCode() {
        return Objects.hashCode(getName());
    }

    @Override
    public final String toString() {
        return new Address(kind, Objects.requireNonNullElse(getName(), "with no name")).toString();
    }
}

package io.ferrymq.ra.inbound;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.settings.SettingException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;

/** A message-driven bean, as its server presents it to the adapter. */
record Bean(MessageEndpointFactory factory, FerryActivationSpec spec) {
    ListenerType listenerType() {
        return spec instanceof FerryBatchActivationSpec ? ListenerType.BATCH : ListenerType.SINGLE;
    }

    /** Returns the bean's class, or the listener interface if the server keeps the class to itself. */
    Class<?> type() {
        return requireNonNullElse(factory.getEndpointClass(), listenerType().type);
    }

    boolean isTransacted() {
        try {
            return factory.isDeliveryTransacted(listenerType().method);
        } catch (NoSuchMethodException e) {
            throw new SettingException("It must implement "
                    + listenerType().type.getName() + ", and its application must not hold a copy of that interface.");
        }
    }

    @SuppressWarnings("ReferenceEquality") // Servers name an activation by these very objects.
    boolean is(MessageEndpointFactory otherFactory, ActivationSpec otherSpec) {
        return factory == otherFactory && spec == otherSpec;
    }

    @Override
    public String toString() {
        return "the bean " + type().getName();
    }
}

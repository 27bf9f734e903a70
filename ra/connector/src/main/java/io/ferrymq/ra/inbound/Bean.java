package io.ferrymq.ra.inbound;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.settings.SettingException;
import jakarta.jms.MessageListener;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.reflect.Method;

/** A message-driven bean, as its server presents it to the adapter. */
record Bean(MessageEndpointFactory factory, ActivationSpec spec) {
    static final Method ON_MESSAGE = MessageListener.class.getMethods()[0];

    /** Returns the bean's class, or the listener interface if the server keeps the class to itself. */
    Class<?> type() {
        return requireNonNullElse(factory.getEndpointClass(), MessageListener.class);
    }

    boolean isTransacted() {
        try {
            return factory.isDeliveryTransacted(ON_MESSAGE);
        } catch (NoSuchMethodException e) {
            throw new SettingException("It must implement jakarta.jms.MessageListener.");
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

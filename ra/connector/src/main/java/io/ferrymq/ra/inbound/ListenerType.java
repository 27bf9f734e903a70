package io.ferrymq.ra.inbound;

import io.ferrymq.api.BatchListener;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import java.lang.reflect.Method;
import java.util.List;

/** The interfaces that a bean can be called through. */
enum ListenerType {
    SINGLE(MessageListener.class) {
        @Override
        void call(MessageEndpoint endpoint, List<Message> messages) {
            ((MessageListener) endpoint).onMessage(messages.get(0));
        }
    },
    BATCH(BatchListener.class) {
        @Override
        void call(MessageEndpoint endpoint, List<Message> messages) {
            ((BatchListener) endpoint).onMessages(messages);
        }
    };

    final Class<?> type;

    @SuppressWarnings("ImmutableEnumChecker") // Nobody changes it.
    final Method method;

    ListenerType(Class<?> type) {
        this.type = type;
        method = type.getMethods()[0];
    }

    abstract void call(MessageEndpoint endpoint, List<Message> messages);
}

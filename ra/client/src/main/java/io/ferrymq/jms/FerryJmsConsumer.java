package io.ferrymq.jms;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageListener;
import org.jspecify.annotations.Nullable;

/** The simplified API's face of a {@link FerryConsumer}. */
final class FerryJmsConsumer implements JMSConsumer {
    private final FerryConsumer consumer;

    FerryJmsConsumer(FerryConsumer consumer) {
        this.consumer = consumer;
    }

    @Override
    public @Nullable String getMessageSelector() {
        return Errors.uncheckedOrNull(consumer::getMessageSelector);
    }

    @Override
    public @Nullable MessageListener getMessageListener() {
        return Errors.uncheckedOrNull(consumer::getMessageListener);
    }

    @Override
    public void setMessageListener(@Nullable MessageListener listener) {
        Errors.runUnchecked(() -> consumer.setMessageListener(listener));
    }

    @Override
    public @Nullable Message receive() {
        return receive(0);
    }

    @Override
    public @Nullable Message receive(long timeoutMillis) {
        return Errors.uncheckedOrNull(() -> consumer.receive(timeoutMillis));
    }

    @Override
    public @Nullable Message receiveNoWait() {
        return Errors.uncheckedOrNull(consumer::receiveNoWait);
    }

    @Override
    public <T> @Nullable T receiveBody(Class<T> type) {
        return receiveBody(type, 0);
    }

    @Override
    public <T> @Nullable T receiveBody(Class<T> type, long timeoutMillis) {
        return receiveBodyWithin(FerryConsumer.nanosOf(timeoutMillis), type);
    }

    @Override
    public <T> @Nullable T receiveBodyNoWait(Class<T> type) {
        return receiveBodyWithin(0, type);
    }

    @Override
    public void close() {
        consumer.close();
    }

    private <T> @Nullable T receiveBodyWithin(long timeoutNanos, Class<T> type) {
        return Errors.uncheckedOrNull(() -> consumer.receive(timeoutNanos, message -> bodyOf(message, type)));
    }

    private static <T> T bodyOf(Message message, Class<T> type) throws JMSException {
        T body = message.getBody(type);
        if (body == null) {
            throw new MessageFormatException("The message has no body, so it must be taken with receive.");
        }
        return body;
    }
}

package io.ferrymq.jms;

import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueSender;
import jakarta.jms.Topic;
import jakarta.jms.TopicPublisher;
import org.jspecify.annotations.Nullable;

/** A producer of the classic API. Owned by its session's thread. */
final class FerryProducer implements QueueSender, TopicPublisher {
    private final FerrySession session;
    private final @Nullable Destination destination;
    private SendOptions options = SendOptions.DEFAULTS;
    private boolean messageIdDisabled;
    private boolean timestampDisabled;
    private volatile boolean closed;

    FerryProducer(FerrySession session, @Nullable Destination destination) {
        this.session = session;
        this.destination = destination;
    }

    /** The hint is remembered but not followed, since an ID costs nothing until it is read. */
    @Override
    public void setDisableMessageID(boolean value) throws JMSException {
        checkOpen();
        messageIdDisabled = value;
    }

    @Override
    public boolean getDisableMessageID() throws JMSException {
        checkOpen();
        return messageIdDisabled;
    }

    @Override
    public void setDisableMessageTimestamp(boolean value) throws JMSException {
        checkOpen();
        timestampDisabled = value;
    }

    @Override
    public boolean getDisableMessageTimestamp() throws JMSException {
        checkOpen();
        return timestampDisabled;
    }

    @Override
    public void setDeliveryMode(int deliveryMode) throws JMSException {
        options = options().withDeliveryMode(deliveryMode);
    }

    @Override
    public int getDeliveryMode() throws JMSException {
        return options().deliveryMode();
    }

    @Override
    public void setPriority(int priority) throws JMSException {
        options = options().withPriority(priority);
    }

    @Override
    public int getPriority() throws JMSException {
        return options().priority();
    }

    @Override
    public void setTimeToLive(long timeToLive) throws JMSException {
        options = options().withTimeToLive(timeToLive);
    }

    @Override
    public long getTimeToLive() throws JMSException {
        return options().timeToLiveMillis();
    }

    @Override
    public void setDeliveryDelay(long deliveryDelay) throws JMSException {
        options = options().withDeliveryDelay(deliveryDelay);
    }

    @Override
    public long getDeliveryDelay() throws JMSException {
        return options().deliveryDelayMillis();
    }

    @Override
    public @Nullable Destination getDestination() throws JMSException {
        checkOpen();
        return destination;
    }

    @Override
    public @Nullable Queue getQueue() throws JMSException {
        return (Queue) getDestination();
    }

    @Override
    public @Nullable Topic getTopic() throws JMSException {
        return (Topic) getDestination();
    }

    @Override
    public void close() throws JMSException {
        if (!closed) {
            session.outbox().completions.awaitAll("close");
            closed = true;
        }
    }

    @Override
    public void send(Message message) throws JMSException {
        session.outbox().send(own(), message, options, null);
    }

    @Override
    public void send(Message message, int mode, int priority, long timeToLive) throws JMSException {
        session.outbox().send(own(), message, options.with(mode, priority, timeToLive), null);
    }

    @Override
    public void send(Destination target, Message message) throws JMSException {
        session.outbox().send(given(target), message, options, null);
    }

    @Override
    public void send(Destination target, Message message, int mode, int priority, long timeToLive) throws JMSException {
        session.outbox().send(given(target), message, options.with(mode, priority, timeToLive), null);
    }

    @Override
    public void send(Message message, CompletionListener listener) throws JMSException {
        session.outbox().send(own(), message, options, required(listener));
    }

    @Override
    public void send(Message message, int mode, int priority, long timeToLive, CompletionListener listener)
            throws JMSException {
        session.outbox().send(own(), message, options.with(mode, priority, timeToLive), required(listener));
    }

    @Override
    public void send(Destination target, Message message, CompletionListener listener) throws JMSException {
        session.outbox().send(given(target), message, options, required(listener));
    }

    @Override
    public void send(
            Destination target, Message message, int mode, int priority, long timeToLive, CompletionListener listener)
            throws JMSException {
        session.outbox().send(given(target), message, options.with(mode, priority, timeToLive), required(listener));
    }

    @Override
    public void send(Queue queue, Message message) throws JMSException {
        send((Destination) queue, message);
    }

    @Override
    public void send(Queue queue, Message message, int mode, int priority, long timeToLive) throws JMSException {
        send((Destination) queue, message, mode, priority, timeToLive);
    }

    @Override
    public void publish(Message message) throws JMSException {
        send(message);
    }

    @Override
    public void publish(Message message, int mode, int priority, long timeToLive) throws JMSException {
        send(message, mode, priority, timeToLive);
    }

    @Override
    public void publish(Topic topic, Message message) throws JMSException {
        send(topic, message);
    }

    @Override
    public void publish(Topic topic, Message message, int mode, int priority, long timeToLive) throws JMSException {
        send(topic, message, mode, priority, timeToLive);
    }

    private Destination own() throws JMSException {
        checkOpen();
        if (destination == null) {
            throw new UnsupportedOperationException("This producer has no destination, so each send must name one.");
        }
        return destination;
    }

    private Destination given(Destination target) throws JMSException {
        checkOpen();
        if (destination != null) {
            throw new UnsupportedOperationException("This producer has a destination, so a send cannot name one.");
        }
        return target;
    }

    private static CompletionListener required(@Nullable CompletionListener listener) {
        if (listener == null) {
            throw new IllegalArgumentException("The CompletionListener is null.");
        }
        return listener;
    }

    private SendOptions options() throws JMSException {
        checkOpen();
        return options;
    }

    private void checkOpen() throws JMSException {
        session.checkOpen();
        if (closed) {
            throw Errors.illegalState("The producer is closed.");
        }
    }
}

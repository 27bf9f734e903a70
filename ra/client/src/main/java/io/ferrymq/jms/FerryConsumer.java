package io.ferrymq.jms;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.jms.destination.Destinations;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.jms.QueueReceiver;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A consumer of a queue or a subscription. Its session's {@link Gate} guards the use of its feed. */
final class FerryConsumer implements QueueReceiver, TopicSubscriber {
    static final long FOREVER = Long.MAX_VALUE;

    /** Tells a message whose reading is null from no message. */
    private record Received<T>(@Nullable T reading) {}

    private final FerryConnection connection;
    private final Inbox inbox;
    private final Destination source;
    private final FeedRequest request;
    private final Bell bell = new Bell();
    private final Feed feed;
    private volatile @Nullable MessageListener listener;
    private volatile boolean closed;

    FerryConsumer(FerryConnection connection, Inbox inbox, Destination source, FeedRequest request)
            throws JMSException {
        this.connection = connection;
        this.inbox = inbox;
        this.source = source;
        this.request = request;
        feed = Errors.checked(() -> connection.host().channel().link().openFeed(request, this::wake));
        inbox.add(this);
    }

    static FeedRequest request(
            @Nullable Destination source,
            @Nullable String selector,
            SubscriptionTerms terms,
            Ordering ordering,
            boolean automatic)
            throws JMSException {
        return new FeedRequest(
                Destinations.addressOf(source),
                requireNonNullElse(selector, ""),
                terms,
                RetryPolicy.AT_ONCE,
                ordering,
                automatic);
    }

    /** Turns the standard's timeout, in which zero means for ever, into nanoseconds. */
    static long nanosOf(long timeoutMillis) {
        return timeoutMillis == 0 ? FOREVER : TimeUnit.MILLISECONDS.toNanos(Math.max(timeoutMillis, 0));
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        checkOpen();
        return request.selector().isEmpty() ? null : request.selector();
    }

    @Override
    public Queue getQueue() throws JMSException {
        checkOpen();
        return (Queue) source;
    }

    @Override
    public Topic getTopic() throws JMSException {
        checkOpen();
        return (Topic) source;
    }

    @Override
    public boolean getNoLocal() throws JMSException {
        checkOpen();
        return request.subscription().excludedOrigin() != SubscriptionTerms.NO_ORIGIN;
    }

    @Override
    public @Nullable MessageListener getMessageListener() throws JMSException {
        checkOpen();
        return listener;
    }

    @Override
    public void setMessageListener(@Nullable MessageListener newListener) throws JMSException {
        checkOpen();
        connection.checkAllowed("setMessageListener");
        listener = newListener;
        if (newListener == null) {
            inbox.gate.betweenDeliveries(this::stopWatching);
        } else {
            inbox.startListening();
        }
    }

    @Override
    public @Nullable Message receive() throws JMSException {
        return receive(0);
    }

    @Override
    public @Nullable Message receive(long timeoutMillis) throws JMSException {
        return receive(nanosOf(timeoutMillis), message -> message);
    }

    @Override
    public @Nullable Message receiveNoWait() throws JMSException {
        return receive(0, message -> message);
    }

    @Override
    public void close() {
        inbox.gate.betweenDeliveries(() -> {
            closed = true;
            feed.close();
        });
        inbox.remove(this);
        bell.ring();
    }

    <T> @Nullable T receive(long timeoutNanos, Reading<T> reading) throws JMSException {
        checkOpen();
        if (listener != null) {
            throw Errors.illegalState("This consumer has a message listener, so it cannot also receive.");
        }
        connection.host().joinTransaction();
        long start = System.nanoTime();

        for (long left = timeoutNanos; ; left = timeoutNanos - (System.nanoTime() - start)) {
            boolean thenWait = left > 0;
            Received<T> received = inbox.gate.deliver(() -> {
                Delivery delivery = closed ? null : inbox.poll(feed, thenWait ? Inbox.Wait.IN_PERSON : Inbox.Wait.NOT);
                return delivery == null ? null : new Received<>(inbox.handOver(delivery, reading));
            });
            if (received != null) {
                return received.reading();
            }
            if (!thenWait || closed) {
                return null;
            }
            feed.linger(left);
            await(timeoutNanos - (System.nanoTime() - start));
        }
    }

    /**
     * Delivers one message if there is a listener and a message, and tells whether it did.
     *
     * @param alone whether the session has no other consumer that the calling thread must look after
     */
    boolean deliverToListener(boolean alone) throws JMSException {
        if (listener == null) {
            return false;
        }
        Inbox.Wait wait = alone ? Inbox.Wait.IN_PERSON : Inbox.Wait.UNTIL_WOKEN;
        boolean delivered = inbox.gate.deliver(() -> pollForListener(wait)) != null;
        if (!delivered && alone) {
            feed.linger(FOREVER);
        }
        return delivered;
    }

    void wake() {
        bell.ring();
        if (listener != null) {
            inbox.wakeListeners();
        }
    }

    void stopWatching() {
        feed.stopWatching();
    }

    private @Nullable Delivery pollForListener(Inbox.Wait wait) throws BrokerException {
        MessageListener current = listener;
        if (current == null || closed) {
            return null;
        }
        Delivery delivery = inbox.poll(feed, wait);
        if (delivery != null) {
            // The listener may have been replaced during the poll, and before this message was sent.
            inbox.handOver(delivery, requireNonNullElse(listener, current));
        }
        return delivery;
    }

    private void await(long timeoutNanos) throws JMSException {
        try {
            bell.await(timeoutNanos);
        } catch (InterruptedException e) {
            stopWatching();
            Thread.currentThread().interrupt();
            throw Errors.withCause(new JMSException("The thread was interrupted while it waited for a message."), e);
        }
    }

    private void checkOpen() throws JMSException {
        if (closed) {
            throw Errors.illegalState("The consumer is closed.");
        }
    }
}

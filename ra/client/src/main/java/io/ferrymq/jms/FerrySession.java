package io.ferrymq.jms;

import io.ferrymq.jms.destination.Destinations;
import io.ferrymq.jms.message.Messages;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.QueueReceiver;
import jakarta.jms.QueueSender;
import jakarta.jms.QueueSession;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import jakarta.jms.TopicPublisher;
import jakarta.jms.TopicSession;
import jakarta.jms.TopicSubscriber;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XATopicSession;
import java.io.Serializable;
import java.util.function.Consumer;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * A session of any kind. It checks each call and passes it on: to the {@link Outbox}, the {@link Inbox} or the
 * {@link Settlement}. Owned by one thread at a time, but any thread may close it.
 */
final class FerrySession implements QueueSession, TopicSession, XAQueueSession, XATopicSession, Child {
    private final FerryConnection connection;
    private final Domain domain;
    private final Settlement settlement;
    private final Outbox outbox;
    /** Made on first use, since a container makes a session for nearly every send. Guarded by the monitor. */
    private volatile @Nullable Inbox inbox;

    private volatile @Nullable ServerSessionLoad load;
    private volatile boolean closed;

    FerrySession(FerryConnection connection, Domain domain, SessionMode mode) {
        this.connection = connection;
        this.domain = domain;
        settlement = Settlement.of(connection.host(), mode);
        outbox = new Outbox(connection, settlement);
    }

    @Override
    public Message createMessage() throws JMSException {
        checkOpen();
        return Messages.plain();
    }

    @Override
    public BytesMessage createBytesMessage() throws JMSException {
        checkOpen();
        return Messages.bytes();
    }

    @Override
    public MapMessage createMapMessage() throws JMSException {
        checkOpen();
        return Messages.map();
    }

    @Override
    public StreamMessage createStreamMessage() throws JMSException {
        checkOpen();
        return Messages.stream();
    }

    @Override
    public ObjectMessage createObjectMessage() throws JMSException {
        checkOpen();
        return Messages.object(connection.host().channel().objectPolicy());
    }

    @Override
    public ObjectMessage createObjectMessage(@Nullable Serializable object) throws JMSException {
        ObjectMessage message = createObjectMessage();
        message.setObject(object);
        return message;
    }

    @Override
    public TextMessage createTextMessage() throws JMSException {
        checkOpen();
        return Messages.text();
    }

    @Override
    public TextMessage createTextMessage(@Nullable String text) throws JMSException {
        TextMessage message = createTextMessage();
        message.setText(text);
        return message;
    }

    @Override
    public Queue createQueue(@Nullable String name) throws JMSException {
        checkOpenFor(Domain.QUEUES, "createQueue");
        return (Queue) Destinations.of(Address.queue(required(name)));
    }

    @Override
    public Topic createTopic(@Nullable String name) throws JMSException {
        checkOpenFor(Domain.TOPICS, "createTopic");
        return (Topic) Destinations.of(Address.topic(required(name)));
    }

    @Override
    public TemporaryQueue createTemporaryQueue() throws JMSException {
        checkOpenFor(Domain.QUEUES, "createTemporaryQueue");
        return connection.temporaries().newQueue();
    }

    @Override
    public TemporaryTopic createTemporaryTopic() throws JMSException {
        checkOpenFor(Domain.TOPICS, "createTemporaryTopic");
        return connection.temporaries().newTopic();
    }

    @Override
    public FerryProducer createProducer(@Nullable Destination destination) throws JMSException {
        checkOpen();
        if (destination != null) {
            outbox.check(destination);
        }
        return new FerryProducer(this, destination);
    }

    @Override
    public QueueSender createSender(@Nullable Queue queue) throws JMSException {
        return createProducer(queue);
    }

    @Override
    public TopicPublisher createPublisher(@Nullable Topic topic) throws JMSException {
        return createProducer(topic);
    }

    @Override
    public FerryConsumer createConsumer(Destination source) throws JMSException {
        return createConsumer(source, null);
    }

    @Override
    public FerryConsumer createConsumer(Destination source, @Nullable String selector) throws JMSException {
        return createConsumer(source, selector, false);
    }

    @Override
    public FerryConsumer createConsumer(Destination source, @Nullable String selector, boolean noLocal)
            throws JMSException {
        checkOpen();
        return newConsumer(source, selector, connection.identity().plainTerms(noLocal));
    }

    @Override
    public QueueReceiver createReceiver(Queue queue) throws JMSException {
        return createConsumer(queue);
    }

    @Override
    public QueueReceiver createReceiver(Queue queue, @Nullable String selector) throws JMSException {
        return createConsumer(queue, selector);
    }

    @Override
    public TopicSubscriber createSubscriber(Topic topic) throws JMSException {
        return createConsumer(topic);
    }

    @Override
    public TopicSubscriber createSubscriber(Topic topic, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return createConsumer(topic, selector, noLocal);
    }

    @Override
    public TopicSubscriber createDurableSubscriber(Topic topic, String name) throws JMSException {
        return createDurableConsumer(topic, name);
    }

    @Override
    public TopicSubscriber createDurableSubscriber(Topic topic, String name, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return createDurableConsumer(topic, name, selector, noLocal);
    }

    @Override
    public FerryConsumer createDurableConsumer(Topic topic, String name) throws JMSException {
        return createDurableConsumer(topic, name, null, false);
    }

    @Override
    public FerryConsumer createDurableConsumer(Topic topic, String name, @Nullable String selector, boolean noLocal)
            throws JMSException {
        checkOpenFor(Domain.TOPICS, "A durable subscription");
        // A wrong topic is reported before a missing client ID.
        Destinations.addressOf(topic);
        return newConsumer(topic, selector, connection.identity().durableTerms(name, noLocal));
    }

    @Override
    public FerryConsumer createSharedConsumer(Topic topic, String name) throws JMSException {
        return createSharedConsumer(topic, name, null);
    }

    @Override
    public FerryConsumer createSharedConsumer(Topic topic, String name, @Nullable String selector) throws JMSException {
        checkOpenFor(Domain.TOPICS, "createSharedConsumer");
        return newConsumer(topic, selector, connection.identity().sharedTerms(name, false));
    }

    @Override
    public FerryConsumer createSharedDurableConsumer(Topic topic, String name) throws JMSException {
        return createSharedDurableConsumer(topic, name, null);
    }

    @Override
    public FerryConsumer createSharedDurableConsumer(Topic topic, String name, @Nullable String selector)
            throws JMSException {
        checkOpenFor(Domain.TOPICS, "createSharedDurableConsumer");
        return newConsumer(topic, selector, connection.identity().sharedTerms(name, true));
    }

    @Override
    public void unsubscribe(String name) throws JMSException {
        checkOpenFor(Domain.TOPICS, "unsubscribe");
        SubscriptionName subscription = connection.identity().subscriptionName(name);
        Errors.runChecked(() -> connection.host().channel().link().unsubscribe(subscription));
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) throws JMSException {
        return createBrowser(queue, null);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, @Nullable String selector) throws JMSException {
        checkOpenFor(Domain.QUEUES, "createBrowser");
        return new FerryBrowser(this, connection.host(), queue, selector);
    }

    @Override
    public boolean getTransacted() throws JMSException {
        checkOpen();
        return settlement.isTransacted();
    }

    @Override
    public int getAcknowledgeMode() throws JMSException {
        checkOpen();
        return settlement.modeCode();
    }

    @Override
    public void commit() throws JMSException {
        checkOpen();
        outbox.completions.awaitAll("commit");
        Errors.runChecked(settlement::commit);
    }

    @Override
    public void rollback() throws JMSException {
        checkOpen();
        outbox.completions.awaitAll("rollback");
        settlement.rollback();
    }

    @Override
    public void recover() throws JMSException {
        checkOpen();
        Errors.runChecked(settlement::recover);
    }

    @Override
    public XAResource getXAResource() {
        return settlement.xaResource();
    }

    @Override
    public FerrySession getSession() throws JMSException {
        checkOpen();
        return this;
    }

    @Override
    public QueueSession getQueueSession() throws JMSException {
        return getSession();
    }

    @Override
    public TopicSession getTopicSession() throws JMSException {
        return getSession();
    }

    @Override
    public @Nullable MessageListener getMessageListener() throws JMSException {
        checkOpen();
        return serverSessionLoad().listener;
    }

    @Override
    public void setMessageListener(@Nullable MessageListener listener) throws JMSException {
        checkOpen();
        serverSessionLoad().listener = listener;
    }

    @Override
    public void run() {
        Errors.runUnchecked(() -> serverSessionLoad().run());
    }

    @Override
    public void close() throws JMSException {
        if (closed) {
            return;
        }
        if (isListenerThread()) {
            throw Errors.illegalState("A message listener cannot close its own session.");
        }
        outbox.completions.awaitAll("close");
        ifPresent(load, ServerSessionLoad::stop);
        ifPresent(inbox, Inbox::close);
        closed = true;
        ifPresent(inbox, Inbox::closeLatecomers);
        // The last listener may have sent more.
        outbox.completions.awaitAll("close");
        outbox.completions.stop();
        ifPresent(load, ServerSessionLoad::giveBack);
        settlement.close();
        connection.forget(this);
    }

    @Override
    public void wake() {
        ifPresent(inbox, Inbox::wake);
    }

    @Override
    public void pause() {
        ifPresent(inbox, Inbox::pause);
    }

    @Override
    public boolean isListenerThread() {
        Inbox current = inbox;
        return current != null && current.gate.isDeliveringThread();
    }

    @Override
    public boolean isCompletionThread() {
        return outbox.completions.isOwnThread();
    }

    Outbox outbox() {
        return outbox;
    }

    void acknowledge() throws JMSException {
        checkOpen();
        Errors.runChecked(settlement::acknowledge);
    }

    boolean belongsTo(FerryConnection other) {
        return connection.equals(other);
    }

    synchronized ServerSessionLoad serverSessionLoad() throws JMSException {
        connection.checkAllowed("a session's own message listener");
        if (load == null) {
            load = new ServerSessionLoad(connection.host(), inbox(), settlement);
        }
        return load;
    }

    boolean isClosed() {
        return closed;
    }

    void checkOpen() throws JMSException {
        if (closed) {
            throw Errors.illegalState("The session is closed.");
        }
    }

    private void checkOpenFor(Domain needed, String method) throws JMSException {
        checkOpen();
        domain.checkCovers(needed, method);
    }

    private FerryConsumer newConsumer(Destination source, @Nullable String selector, SubscriptionTerms terms)
            throws JMSException {
        FerryConsumer consumer = new FerryConsumer(
                connection,
                inbox(),
                source,
                FerryConsumer.request(source, selector, terms, Ordering.SEQUENTIAL, settlement.mayBeAutomatic()));
        if (closed) {
            // Another thread has closed the session meanwhile, and may have missed this consumer.
            consumer.close();
        }
        checkOpen();
        return consumer;
    }

    private synchronized Inbox inbox() {
        if (inbox == null) {
            inbox = new Inbox(connection, settlement, outbox.completions, this::acknowledge);
        }
        return inbox;
    }

    private static <T> void ifPresent(@Nullable T part, Consumer<T> action) {
        if (part != null) {
            action.accept(part);
        }
    }

    private static String required(@Nullable String name) throws JMSException {
        if (name == null || name.isBlank()) {
            throw new InvalidDestinationException("A destination's name cannot be null or blank.");
        }
        return name;
    }
}

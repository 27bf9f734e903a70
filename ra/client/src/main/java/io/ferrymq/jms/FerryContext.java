package io.ferrymq.jms;

import jakarta.jms.BytesMessage;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.ExceptionListener;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import jakarta.jms.XAJMSContext;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * The simplified API's face of a connection and a session. The session is made on first use, so that the client ID can
 * still be set. The monitor guards that; otherwise it is owned by one thread at a time.
 */
final class FerryContext implements XAJMSContext {
    private final FerryConnection connection;
    private final SessionMode mode;
    /** Counts the contexts that share the connection; the last one closes it. */
    private final AtomicInteger sharers;

    private @Nullable FerrySession session;
    private boolean autoStart = true;
    private volatile boolean closed;

    FerryContext(FerryConnection connection, SessionMode mode) {
        this(connection, mode, new AtomicInteger());
    }

    private FerryContext(FerryConnection connection, SessionMode mode, AtomicInteger sharers) {
        this.connection = connection;
        this.mode = mode;
        this.sharers = sharers;
        sharers.incrementAndGet();
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return Errors.unchecked(() -> {
            connection().checkAllowed("JMSContext.createContext");
            return new FerryContext(connection, SessionMode.of(sessionMode), sharers);
        });
    }

    @Override
    public JMSProducer createProducer() {
        return Errors.unchecked(() -> new FerryJmsProducer(session()));
    }

    @Override
    public @Nullable String getClientID() {
        return Errors.uncheckedOrNull(() -> connection().getClientID());
    }

    @Override
    public void setClientID(@Nullable String clientId) {
        Errors.runUnchecked(() -> connection().setClientID(clientId));
    }

    @Override
    public ConnectionMetaData getMetaData() {
        return Errors.unchecked(() -> connection().getMetaData());
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() {
        return Errors.uncheckedOrNull(() -> connection().getExceptionListener());
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) {
        Errors.runUnchecked(() -> connection().setExceptionListener(listener));
    }

    @Override
    public void start() {
        Errors.runUnchecked(() -> connection().start());
    }

    @Override
    public void stop() {
        Errors.runUnchecked(() -> connection().stop());
    }

    @Override
    public void setAutoStart(boolean autoStart) {
        Errors.runUnchecked(this::checkOpen);
        this.autoStart = autoStart;
    }

    @Override
    public boolean getAutoStart() {
        Errors.runUnchecked(this::checkOpen);
        return autoStart;
    }

    @Override
    public void close() {
        Errors.runUnchecked(() -> {
            FerrySession current = existingSession();
            if (current != null) {
                current.close();
            }
            if (markClosed() && sharers.decrementAndGet() == 0) {
                connection.close();
            }
        });
    }

    @Override
    public Message createMessage() {
        return Errors.unchecked(() -> session().createMessage());
    }

    @Override
    public BytesMessage createBytesMessage() {
        return Errors.unchecked(() -> session().createBytesMessage());
    }

    @Override
    public MapMessage createMapMessage() {
        return Errors.unchecked(() -> session().createMapMessage());
    }

    @Override
    public StreamMessage createStreamMessage() {
        return Errors.unchecked(() -> session().createStreamMessage());
    }

    @Override
    public ObjectMessage createObjectMessage() {
        return Errors.unchecked(() -> session().createObjectMessage());
    }

    @Override
    public ObjectMessage createObjectMessage(@Nullable Serializable object) {
        return Errors.unchecked(() -> session().createObjectMessage(object));
    }

    @Override
    public TextMessage createTextMessage() {
        return Errors.unchecked(() -> session().createTextMessage());
    }

    @Override
    public TextMessage createTextMessage(@Nullable String text) {
        return Errors.unchecked(() -> session().createTextMessage(text));
    }

    @Override
    public TemporaryQueue createTemporaryQueue() {
        return Errors.unchecked(() -> session().createTemporaryQueue());
    }

    @Override
    public TemporaryTopic createTemporaryTopic() {
        return Errors.unchecked(() -> session().createTemporaryTopic());
    }

    @Override
    public Queue createQueue(String name) {
        return Errors.unchecked(() -> session().createQueue(name));
    }

    @Override
    public Topic createTopic(String name) {
        return Errors.unchecked(() -> session().createTopic(name));
    }

    @Override
    public boolean getTransacted() {
        return Errors.unchecked(() -> session().getTransacted());
    }

    @Override
    public int getSessionMode() {
        return Errors.unchecked(() -> session().getAcknowledgeMode());
    }

    @Override
    public void commit() {
        Errors.runUnchecked(() -> session().commit());
    }

    @Override
    public void rollback() {
        Errors.runUnchecked(() -> session().rollback());
    }

    @Override
    public void recover() {
        Errors.runUnchecked(() -> session().recover());
    }

    @Override
    public void acknowledge() {
        Errors.runUnchecked(() -> session().acknowledge());
    }

    @Override
    public JMSConsumer createConsumer(Destination source) {
        return started(() -> session().createConsumer(source));
    }

    @Override
    public JMSConsumer createConsumer(Destination source, @Nullable String selector) {
        return started(() -> session().createConsumer(source, selector));
    }

    @Override
    public JMSConsumer createConsumer(Destination source, @Nullable String selector, boolean noLocal) {
        return started(() -> session().createConsumer(source, selector, noLocal));
    }

    @Override
    public JMSConsumer createDurableConsumer(Topic topic, String name) {
        return started(() -> session().createDurableConsumer(topic, name));
    }

    @Override
    public JMSConsumer createDurableConsumer(Topic topic, String name, @Nullable String selector, boolean noLocal) {
        return started(() -> session().createDurableConsumer(topic, name, selector, noLocal));
    }

    @Override
    public JMSConsumer createSharedConsumer(Topic topic, String name) {
        return started(() -> session().createSharedConsumer(topic, name));
    }

    @Override
    public JMSConsumer createSharedConsumer(Topic topic, String name, @Nullable String selector) {
        return started(() -> session().createSharedConsumer(topic, name, selector));
    }

    @Override
    public JMSConsumer createSharedDurableConsumer(Topic topic, String name) {
        return started(() -> session().createSharedDurableConsumer(topic, name));
    }

    @Override
    public JMSConsumer createSharedDurableConsumer(Topic topic, String name, @Nullable String selector) {
        return started(() -> session().createSharedDurableConsumer(topic, name, selector));
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) {
        return createBrowser(queue, null);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, @Nullable String selector) {
        return Errors.unchecked(() -> session().createBrowser(queue, selector));
    }

    @Override
    public void unsubscribe(String name) {
        Errors.runUnchecked(() -> session().unsubscribe(name));
    }

    @Override
    public JMSContext getContext() {
        return this;
    }

    @Override
    public XAResource getXAResource() {
        return Errors.unchecked(() -> session().getXAResource());
    }

    private JMSConsumer started(Errors.Call<FerryConsumer> maker) {
        return Errors.unchecked(() -> {
            FerryConsumer consumer = maker.run();
            if (autoStart) {
                connection.start();
            }
            return new FerryJmsConsumer(consumer);
        });
    }

    private FerryConnection connection() throws JMSException {
        checkOpen();
        return connection;
    }

    private synchronized FerrySession session() throws JMSException {
        checkOpen();
        if (session == null) {
            session = connection.newSession(Domain.ANY, mode);
        }
        return session;
    }

    private synchronized @Nullable FerrySession existingSession() {
        return session;
    }

    /** Returns false if it was closed already. */
    private synchronized boolean markClosed() {
        boolean wasOpen = !closed;
        closed = true;
        return wasOpen;
    }

    private void checkOpen() throws JMSException {
        if (closed) {
            throw Errors.illegalState("The context is closed.");
        }
    }
}

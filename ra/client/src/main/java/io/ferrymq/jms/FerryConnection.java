package io.ferrymq.jms;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.SubscriptionTerms;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.ExceptionListener;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.QueueSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import jakarta.jms.TopicSession;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XASession;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicSession;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A connection, standalone or as a container's handle. Thread-safe; the monitor guards the list of children. */
public final class FerryConnection implements XAQueueConnection, XATopicConnection {
    private static final Logger LOG = System.getLogger(FerryConnection.class.getName());

    private final Host host;
    private final Domain domain;
    private final ClientIdentity identity;
    private final Temporaries temporaries;
    private final List<Child> children = new ArrayList<>(1);
    private final CompletableFuture<Void> tidiedUp = new CompletableFuture<>();
    private volatile @Nullable ExceptionListener exceptionListener;
    private volatile boolean started;
    private volatile boolean closing;
    private volatile boolean closed;

    /**
     * Makes a connection on a host.
     *
     * @param sharedClientId the client ID that all connections of a pool have, if any
     */
    public FerryConnection(Host host, Domain domain, @Nullable String sharedClientId) {
        this.host = host;
        this.domain = domain;
        identity = new ClientIdentity(host, sharedClientId);
        temporaries = new Temporaries(host);
    }

    public Host host() {
        return host;
    }

    @Override
    public Session createSession() throws JMSException {
        return createSession(Session.AUTO_ACKNOWLEDGE);
    }

    @Override
    public Session createSession(int sessionMode) throws JMSException {
        return newSession(domain, SessionMode.of(sessionMode, host));
    }

    @Override
    public Session createSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return newSession(domain, SessionMode.of(transacted, acknowledgeMode, host));
    }

    @Override
    public QueueSession createQueueSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return newSession(Domain.QUEUES, SessionMode.of(transacted, acknowledgeMode, host));
    }

    @Override
    public TopicSession createTopicSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return newSession(Domain.TOPICS, SessionMode.of(transacted, acknowledgeMode, host));
    }

    @Override
    public XASession createXASession() throws JMSException {
        return newXaSession(domain);
    }

    @Override
    public XAQueueSession createXAQueueSession() throws JMSException {
        return newXaSession(Domain.QUEUES);
    }

    @Override
    public XATopicSession createXATopicSession() throws JMSException {
        return newXaSession(Domain.TOPICS);
    }

    @Override
    public @Nullable String getClientID() throws JMSException {
        checkOpen();
        return identity.clientId();
    }

    @Override
    public void setClientID(@Nullable String clientId) throws JMSException {
        checkAllowed("setClientID");
        identity.claim(clientId);
    }

    @Override
    public ConnectionMetaData getMetaData() throws JMSException {
        checkOpen();
        return FerryMetaData.INSTANCE;
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() throws JMSException {
        checkOpen();
        return exceptionListener;
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) throws JMSException {
        checkAllowed("setExceptionListener");
        identity.fix();
        exceptionListener = listener;
    }

    @Override
    public void start() throws JMSException {
        checkOpen();
        identity.fix();
        if (!started) {
            started = true;
            children().forEach(Child::wake);
        }
    }

    @Override
    public void stop() throws JMSException {
        checkAllowed("stop");
        identity.fix();
        if (isListenerThread()) {
            throw Errors.illegalState("A message listener cannot stop its own connection.");
        }
        pause();
    }

    @Override
    public void close() throws JMSException {
        if (!beginClosing()) {
            tidiedUp.join();
            return;
        }
        try {
            // Listeners that are running keep the full use of the connection until they return.
            pause();
            List<Child> toClose;
            synchronized (this) {
                closed = true;
                toClose = List.copyOf(children);
            }
            closeAll(toClose);
        } finally {
            temporaries.deleteAll();
            identity.release();
            tidiedUp.complete(null);
            host.connectionClosed();
        }
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Destination destination, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        return newConnectionConsumer(destination, selector, SubscriptionTerms.PLAIN, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Queue queue, @Nullable String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return newConnectionConsumer(queue, selector, SubscriptionTerms.PLAIN, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Topic topic, @Nullable String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return newConnectionConsumer(topic, selector, SubscriptionTerms.PLAIN, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createDurableConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        domain.checkCovers(Domain.TOPICS, "createDurableConnectionConsumer");
        return newConnectionConsumer(topic, selector, identity.durableTerms(name, false), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        domain.checkCovers(Domain.TOPICS, "createSharedConnectionConsumer");
        return newConnectionConsumer(topic, selector, identity.sharedTerms(name, false), pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedDurableConnectionConsumer(
            Topic topic, String name, @Nullable String selector, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        domain.checkCovers(Domain.TOPICS, "createSharedDurableConnectionConsumer");
        return newConnectionConsumer(topic, selector, identity.sharedTerms(name, true), pool, maxMessages);
    }

    /** Tells the application that the link has failed for good, and wakes those who wait for a message. */
    public void reportFailure(BrokerException failure) {
        children().forEach(Child::wake);
        ExceptionListener listener = exceptionListener;
        try {
            if (listener != null && !closing) {
                listener.onException(Errors.translate(failure));
            }
        } catch (RuntimeException e) {
            LOG.log(
                    Level.WARNING,
                    "An ExceptionListener threw an exception, so the application may not replace its failed connection."
                            + " Mend the listener.",
                    e);
        }
    }

    FerrySession newSession(Domain sessionDomain, SessionMode mode) throws JMSException {
        return adopt(new FerrySession(this, sessionDomain, mode));
    }

    synchronized void forget(Child child) {
        children.remove(child);
    }

    ClientIdentity identity() {
        return identity;
    }

    Temporaries temporaries() {
        return temporaries;
    }

    boolean isCompletionThread() {
        return children().stream().anyMatch(Child::isCompletionThread);
    }

    boolean isStarted() {
        return started;
    }

    /** Refuses what Jakarta EE forbids in a web or EJB container. */
    void checkAllowed(String method) throws JMSException {
        checkOpen();
        if (host.isContainer()) {
            throw Errors.illegalState("Jakarta EE does not allow " + method + " in a web or EJB container.");
        }
    }

    void checkOpen() throws JMSException {
        if (closed) {
            throw Errors.illegalState("The connection is closed.");
        }
    }

    private FerrySession newXaSession(Domain sessionDomain) throws JMSException {
        checkAllowed("createXASession");
        return newSession(sessionDomain, SessionMode.XA);
    }

    private ConnectionConsumer newConnectionConsumer(
            Destination source,
            @Nullable String selector,
            SubscriptionTerms terms,
            ServerSessionPool pool,
            int maxMessages)
            throws JMSException {
        checkAllowed("a ConnectionConsumer");
        FerryConnectionConsumer consumer = new FerryConnectionConsumer(
                this, FerryConsumer.request(source, selector, terms, Ordering.PARALLEL, false), pool, maxMessages);
        adopt(consumer).wake();
        return consumer;
    }

    private synchronized <T extends Child> T adopt(T child) throws JMSException {
        checkOpen();
        if (host.isContainer() && !children.isEmpty()) {
            throw Errors.illegalState(
                    "Jakarta EE allows one open session for each connection in a web or EJB container.");
        }
        identity.fix();
        children.add(child);
        return child;
    }

    private synchronized List<Child> children() {
        return List.copyOf(children);
    }

    /** Returns false if another call has begun already. */
    private synchronized boolean beginClosing() throws JMSException {
        if (isListenerThread() || isCompletionThread()) {
            throw Errors.illegalState("A listener cannot close its own connection.");
        }
        boolean first = !closing;
        closing = true;
        return first;
    }

    private boolean isListenerThread() {
        return children().stream().anyMatch(Child::isListenerThread);
    }

    private void pause() {
        started = false;
        children().forEach(Child::pause);
    }

    private static void closeAll(List<Child> toClose) throws JMSException {
        JMSException first = null;
        for (Child child : toClose) {
            try {
                child.close();
            } catch (JMSException e) {
                first = requireNonNullElse(first, e);
            }
        }
        if (first != null) {
            throw first;
        }
    }
}

package io.ferrymq.jms;

import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Quietly;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;

/** Feeds the sessions of a pool, for servers that deliver without a resource adapter. Its {@link Gate} guards its feed. */
final class FerryConnectionConsumer implements ConnectionConsumer, Child {
    private final FerryConnection connection;
    private final ServerSessionPool pool;
    private final int maxMessages;
    private final Gate gate;
    private final Pump pump = new Pump(this::loadSession);
    private final Feed feed;
    private volatile boolean closed;

    FerryConnectionConsumer(FerryConnection connection, FeedRequest request, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        this.connection = connection;
        this.pool = pool;
        this.maxMessages = Math.max(maxMessages, 1);
        gate = new Gate(connection);
        feed = Errors.checked(() -> link().openFeed(request, pump::wake));
    }

    @Override
    public ServerSessionPool getServerSessionPool() throws JMSException {
        if (closed) {
            throw Errors.illegalState("The connection consumer is closed.");
        }
        return pool;
    }

    @Override
    public void wake() {
        pump.start();
    }

    @Override
    public void pause() {
        gate.betweenDeliveries(feed::stopWatching);
    }

    @Override
    public boolean isListenerThread() {
        return gate.isDeliveringThread();
    }

    @Override
    public boolean isCompletionThread() {
        return false;
    }

    @Override
    public void close() {
        closed = true;
        gate.betweenDeliveries(feed::close);
        pump.stop();
        connection.forget(this);
    }

    private boolean loadSession() throws JMSException {
        Delivery first = gate.deliver(() -> {
            Delivery delivery = feed.poll();
            if (delivery == null) {
                feed.watch();
            }
            return delivery;
        });
        if (first == null) {
            return false;
        }
        ServerSession serverSession;
        FerrySession session;
        try {
            serverSession = pool.getServerSession();
            session = sessionOf(serverSession);
        } catch (JMSException | RuntimeException e) {
            Quietly.run(() -> link().putBack(first.receipt()));
            throw Errors.withCause(new JMSException("The ServerSessionPool gave no session: " + e.getMessage()), e);
        }
        Delivery next = first;
        for (int loaded = 1; next != null; loaded++) {
            session.load(next);
            next = loaded < maxMessages ? gate.deliver(feed::poll) : null;
        }
        serverSession.start();
        return true;
    }

    private static FerrySession sessionOf(ServerSession serverSession) throws JMSException {
        if (serverSession.getSession() instanceof FerrySession session) {
            return session;
        }
        throw Errors.illegalState("A ServerSession must hold a session that Ferry made, unwrapped.");
    }

    private Link link() {
        return connection.host().channel().link();
    }
}

package io.ferrymq.jms;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Quietly;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import org.jspecify.annotations.Nullable;

/**
 * Feeds the sessions of a pool, for servers that deliver without a resource adapter. Its {@link Gate} guards its feed
 * and the message that waits for a session.
 */
final class FerryConnectionConsumer implements ConnectionConsumer, Child {
    private final FerryConnection connection;
    private final ServerSessionPool pool;
    private final int maxMessages;
    private final Gate gate;
    private final Pump pump = new Pump(this::loadSession);
    private final Feed feed;
    private @Nullable Delivery waiting;
    private volatile boolean closed;

    FerryConnectionConsumer(FerryConnection connection, FeedRequest request, ServerSessionPool pool, int maxMessages)
            throws JMSException {
        this.connection = connection;
        this.pool = pool;
        this.maxMessages = Math.max(maxMessages, 1);
        gate = new Gate(connection, () -> false);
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
        gate.betweenDeliveries(() -> {
            feed.stopWatching();
            putBackWaiting();
        });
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
        gate.betweenDeliveries(() -> {
            feed.close();
            putBackWaiting();
        });
        // The pump may be waiting for a session of the pool, and the caller may be that session's listener.
        pump.stop();
        connection.forget(this);
    }

    private boolean loadSession() throws JMSException {
        if (gate.deliver(this::pollOrWatch) == null) {
            return false;
        }
        try {
            loadAndStart(pool.getServerSession());
            return true;
        } catch (JMSException | RuntimeException | Error e) {
            gate.betweenDeliveries(this::putBackWaiting);
            JMSException failure = new JMSException("The ServerSessionPool ran no session: " + e.getMessage());
            failure.initCause(e);
            throw failure;
        }
    }

    private @Nullable Delivery pollOrWatch() throws BrokerException {
        if (closed) {
            return null;
        }
        waiting = feed.poll();
        if (waiting == null) {
            feed.watch();
        }
        return waiting;
    }

    /** Starts the session even if there is no longer a message for it, since only that returns it to its pool. */
    private void loadAndStart(ServerSession serverSession) throws JMSException {
        ServerSessionLoad load = loadOf(serverSession);
        // If the link has failed, the next poll says so.
        gate.betweenDeliveries(() -> Quietly.run(() -> fill(load)));
        try {
            serverSession.start();
        } catch (JMSException | RuntimeException | Error e) {
            load.giveBack();
            throw e;
        }
    }

    private void fill(ServerSessionLoad load) throws BrokerException {
        Delivery next = waiting;
        waiting = null;
        for (int loaded = 1; next != null; loaded++) {
            load.add(next);
            next = loaded < maxMessages ? feed.poll() : null;
        }
    }

    private void putBackWaiting() {
        Delivery unseen = waiting;
        waiting = null;
        if (unseen != null) {
            Quietly.run(() -> link().putBack(unseen.receipt()));
        }
    }

    private ServerSessionLoad loadOf(ServerSession serverSession) throws JMSException {
        if (serverSession.getSession() instanceof FerrySession session && session.belongsTo(connection)) {
            session.checkOpen();
            return session.serverSessionLoad();
        }
        throw Errors.illegalState(
                "A ServerSession must hold a session of its ConnectionConsumer's connection, unwrapped.");
    }

    private Link link() {
        return connection.host().channel().link();
    }
}

package io.ferrymq.ra.outbound;

import io.ferrymq.jms.Domain;
import io.ferrymq.jms.FerryConnection;
import io.ferrymq.jms.Host;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.Transaction;
import io.ferrymq.ra.access.Gateway;
import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/**
 * Ties an application's connection to a pooled one, and makes it follow the container's rules. Between calls, the server
 * may tie it to another, or to none until it is next used. Only its transaction changes then: it keeps its first channel,
 * which its consumers and temporary destinations belong to. The monitor guards the changes.
 */
final class Handle implements Host {
    /** The server's side of a handle that is tied to no pooled connection. */
    interface Pool {
        void tieAgain() throws JMSException;

        void closedUntied();
    }

    final FerryConnection connection;

    private final Gateway gateway;
    private final Channel channel;
    private volatile @Nullable FerryManagedConnection managed;
    private volatile @Nullable Pool pool;
    /** One that timed out while it was being worked in, and must go on refusing that work. */
    private volatile @Nullable Transaction leftBehind;

    private boolean sharesChannel;
    private boolean closed;

    Handle(FerryManagedConnection first, Gateway gateway, Domain domain, @Nullable String clientId) {
        this.gateway = gateway;
        managed = first;
        channel = first.channel();
        connection = new FerryConnection(this, domain, clientId);
    }

    void belongTo(Pool pool) {
        this.pool = pool;
    }

    /** Returns the pooled connection that it was tied to before. */
    synchronized @Nullable FerryManagedConnection moveTo(@Nullable FerryManagedConnection next) {
        if (!sharesChannel && !closed) {
            sharesChannel = true;
            gateway.share(channel);
        }
        FerryManagedConnection previous = managed;
        if (next == null) {
            leftBehind = transaction();
        }
        managed = next;
        return previous;
    }

    @Override
    public Channel channel() {
        return channel;
    }

    @Override
    public void joinTransaction() throws JMSException {
        Pool server = pool;
        if (managed == null && server != null) {
            server.tieAgain();
        }
    }

    @Override
    public @Nullable Transaction transaction() {
        FerryManagedConnection current = managed;
        return current == null ? leftBehind : current.transaction();
    }

    @Override
    public boolean isContainer() {
        return !gateway.isInApplicationClient();
    }

    @Override
    public void connectionClosed() {
        if (markClosed()) {
            gateway.close(channel);
        }
        FerryManagedConnection current = managed;
        Pool server = pool;
        if (current != null) {
            current.handleClosed(this);
        } else if (server != null) {
            server.closedUntied();
        }
    }

    /** Tells whether there is a share of the channel to give back. */
    private synchronized boolean markClosed() {
        closed = true;
        return sharesChannel;
    }
}

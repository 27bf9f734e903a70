package io.ferrymq.ra.outbound;

import io.ferrymq.jms.Domain;
import io.ferrymq.jms.FerryConnection;
import io.ferrymq.jms.Host;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * Ties an application's connection to a pooled one, and makes it follow the container's rules. The server may tie it to
 * another at any time between calls.
 */
final class Handle implements Host {
    final FerryConnection connection;

    private volatile FerryManagedConnection managed;

    Handle(FerryManagedConnection managed, Domain domain, @Nullable String clientId) {
        this.managed = managed;
        connection = new FerryConnection(this, domain, clientId);
    }

    /** Returns the pooled connection that it was tied to before. */
    FerryManagedConnection moveTo(FerryManagedConnection next) {
        FerryManagedConnection previous = managed;
        managed = next;
        return previous;
    }

    @Override
    public Channel channel() {
        return managed.channel();
    }

    @Override
    public @Nullable Transaction transaction() {
        return managed.transaction();
    }

    @Override
    public boolean isContainer() {
        return managed.isInServer();
    }

    @Override
    public void connectionClosed() {
        managed.handleClosed(this);
    }
}

package io.ferrymq.benchmark.container.idle;

import jakarta.resource.NotSupportedException;
import jakarta.resource.spi.ConnectionEvent;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.LocalTransaction;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionMetaData;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.security.auth.Subject;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** A pooled connection. The server lends it to one thread at a time. */
final class IdleConnection implements ManagedConnection {
    /** What a bean holds until it closes its connection. */
    interface Handle {
        void close();
    }

    private final XAResource resource = new IdleResource();
    private final List<ConnectionEventListener> listeners = new CopyOnWriteArrayList<>();

    @Override
    public Object getConnection(Subject subject, ConnectionRequestInfo request) {
        return new Handle() {
            @Override
            public void close() {
                ConnectionEvent closed = new ConnectionEvent(IdleConnection.this, ConnectionEvent.CONNECTION_CLOSED);
                closed.setConnectionHandle(this);
                listeners.forEach(listener -> listener.connectionClosed(closed));
            }
        };
    }

    @Override
    public void addConnectionEventListener(ConnectionEventListener listener) {
        listeners.add(listener);
    }

    @Override
    public void removeConnectionEventListener(ConnectionEventListener listener) {
        listeners.remove(listener);
    }

    @Override
    public XAResource getXAResource() {
        return resource;
    }

    @Override
    public LocalTransaction getLocalTransaction() throws NotSupportedException {
        throw new NotSupportedException("The benchmark's pool is XA");
    }

    @Override
    public ManagedConnectionMetaData getMetaData() throws NotSupportedException {
        throw new NotSupportedException("There is no broker to describe");
    }

    @Override
    public void associateConnection(Object handle) {}

    @Override
    public void cleanup() {}

    @Override
    public void destroy() {}

    @Override
    public void setLogWriter(PrintWriter unused) {}

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }
}

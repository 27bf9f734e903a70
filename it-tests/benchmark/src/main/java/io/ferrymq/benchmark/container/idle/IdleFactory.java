package io.ferrymq.benchmark.container.idle;

import jakarta.resource.NotSupportedException;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionFactory;
import java.io.PrintWriter;
import java.util.Set;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/** Makes the connections that the server pools. */
public final class IdleFactory implements ManagedConnectionFactory {
    private static final long serialVersionUID = 1;

    @Override
    public Object createConnectionFactory(ConnectionManager manager) {
        return Stubs.factory(() -> (IdleConnection.Handle) manager.allocateConnection(this, null));
    }

    @Override
    public Object createConnectionFactory() throws NotSupportedException {
        throw new NotSupportedException("This adapter needs a server");
    }

    @Override
    public ManagedConnection createManagedConnection(Subject subject, ConnectionRequestInfo request) {
        return new IdleConnection();
    }

    @Override
    @SuppressWarnings("rawtypes") // As the interface has it.
    public ManagedConnection matchManagedConnections(Set candidates, Subject subject, ConnectionRequestInfo request) {
        return (ManagedConnection) candidates.iterator().next();
    }

    @Override
    public void setLogWriter(PrintWriter unused) {}

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }
}

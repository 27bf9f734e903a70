package io.ferrymq.ra.outbound;

import io.ferrymq.jms.ConnectionFactoryMethods;
import io.ferrymq.jms.Domain;
import io.ferrymq.jms.Errors;
import io.ferrymq.jms.FerryConnection;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.ra.access.BrokerSource;
import jakarta.jms.JMSException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.LazyAssociatableConnectionManager;
import java.io.Serial;
import java.io.Serializable;
import javax.naming.Reference;
import org.jspecify.annotations.Nullable;

/** The connection factory that applications inject. Its connections are handles from the server's pool. */
public final class PooledConnectionFactory extends ConnectionFactoryMethods
        implements BrokerSource, jakarta.resource.Referenceable, Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    private final FerryManagedConnectionFactory factory;
    private final ConnectionManager manager;
    private @Nullable Reference reference;

    PooledConnectionFactory(FerryManagedConnectionFactory factory, ConnectionManager manager) {
        this.factory = factory;
        this.manager = manager;
    }

    @Override
    public BrokerUrl brokerUrl() throws ResourceException {
        return factory.brokerUrl();
    }

    @Override
    public @Nullable Reference getReference() {
        return reference;
    }

    @Override
    public void setReference(Reference reference) {
        this.reference = reference;
    }

    @Override
    protected FerryConnection connect(Domain domain, Credentials credentials) throws JMSException {
        Request request = new Request(domain, credentials);
        try {
            FerryConnection connection = (FerryConnection) manager.allocateConnection(factory, request);
            if (manager instanceof LazyAssociatableConnectionManager lazy) {
                ((Handle) connection.host()).belongTo(new LazyPool(lazy, factory, request, connection));
            }
            return connection;
        } catch (ResourceException e) {
            throw refusal(e);
        }
    }

    private static JMSException refusal(ResourceException e) {
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            if (cause instanceof JMSException ours) {
                return ours;
            }
        }
        return Errors.withCause(new JMSException("The server gave no connection to Ferry: " + e.getMessage()), e);
    }

    private record LazyPool(
            LazyAssociatableConnectionManager manager,
            FerryManagedConnectionFactory factory,
            Request request,
            FerryConnection connection)
            implements Handle.Pool {
        @Override
        public void tieAgain() throws JMSException {
            try {
                manager.associateConnection(connection, factory, request);
            } catch (ResourceException e) {
                throw refusal(e);
            }
        }

        @Override
        public void closedUntied() {
            manager.inactiveConnectionClosed(connection, factory);
        }
    }
}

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
        try {
            return (FerryConnection) manager.allocateConnection(factory, new Request(domain, credentials));
        } catch (ResourceException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof JMSException ours) {
                    throw ours;
                }
            }
            throw Errors.withCause(new JMSException("The server gave no connection to Ferry: " + e.getMessage()), e);
        }
    }
}

package io.ferrymq.ra.outbound;

import io.ferrymq.jms.Domain;
import io.ferrymq.jms.FerryConnection;
import io.ferrymq.jms.FerryMetaData;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.jms.channel.Enlistment;
import io.ferrymq.jms.channel.Transaction;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.ra.access.Gateway;
import jakarta.jms.JMSException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEvent;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.DissociatableManagedConnection;
import jakarta.resource.spi.LocalTransaction;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionMetaData;
import java.io.PrintWriter;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.security.auth.Subject;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** A pooled channel, with the handles that use it now and the transaction that they all follow. Thread-safe. */
final class FerryManagedConnection
        implements ManagedConnection, DissociatableManagedConnection, ManagedConnectionMetaData {
    private static final RationedLog LOG = new RationedLog(FerryManagedConnection.class);

    private final FerryManagedConnectionFactory factory;
    private final Gateway gateway;
    private final Credentials credentials;
    private final @Nullable String clientId;
    private final Channel channel;
    private final Enlistment enlistment;
    private final ContainerLocalTransaction localTransaction;
    private final List<Handle> handles = new CopyOnWriteArrayList<>();
    private final List<ConnectionEventListener> listeners = new CopyOnWriteArrayList<>();
    private volatile boolean broken;
    private @Nullable PrintWriter logWriter;

    FerryManagedConnection(
            FerryManagedConnectionFactory factory, Gateway gateway, BrokerUrl url, Credentials credentials)
            throws BrokerException {
        this.factory = factory;
        this.gateway = gateway;
        this.credentials = credentials;
        String configuredId = url.settings().get(ClientSettings.CLIENT_ID);
        clientId = configuredId.isEmpty() ? null : configuredId;
        channel = gateway.open(url, credentials);
        enlistment = new Enlistment(this::channel);
        localTransaction = new ContainerLocalTransaction(channel);
        channel.link().onFailure(this::reportFailure);
    }

    @Override
    public Object getConnection(@Nullable Subject subject, @Nullable ConnectionRequestInfo request)
            throws ResourceException {
        if (!credentials.equals(factory.credentials(subject, request))) {
            throw new jakarta.resource.spi.SecurityException(
                    "A pooled connection cannot change its user. Let the pool match connections.");
        }
        Handle handle =
                new Handle(this, gateway, request instanceof Request ours ? ours.domain() : Domain.ANY, clientId);
        handles.add(handle);
        return handle.connection;
    }

    @Override
    public void associateConnection(Object connection) throws ResourceException {
        if (!(connection instanceof FerryConnection ours) || !(ours.host() instanceof Handle handle)) {
            throw new ResourceException("This is not a connection from one of Ferry's pools: " + connection);
        }
        FerryManagedConnection previous = handle.moveTo(this);
        if (previous != null) {
            previous.handles.remove(handle);
        }
        handles.add(handle);
    }

    /** Liberty takes a connection back after each transaction, though its handles may still be open. */
    @Override
    public void dissociateConnections() {
        takeHandles().forEach(handle -> handle.moveTo(null));
    }

    /** Closes the handles that are left, so that an idle pooled connection holds no messages. */
    @Override
    public void cleanup() {
        for (Handle handle : takeHandles()) {
            try {
                handle.connection.close();
            } catch (JMSException e) {
                LOG.log(
                        Level.WARNING,
                        () ->
                                "Cannot close a connection that the application left open. Close each one where it is made.",
                        e);
            }
        }
        enlistment.reset();
    }

    @Override
    public void destroy() {
        broken = true;
        cleanup();
        localTransaction.rollback();
        gateway.close(channel);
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
        return enlistment;
    }

    @Override
    public LocalTransaction getLocalTransaction() {
        return localTransaction;
    }

    @Override
    public ManagedConnectionMetaData getMetaData() {
        return this;
    }

    @Override
    public String getEISProductName() {
        return FerryMetaData.INSTANCE.getJMSProviderName();
    }

    @Override
    public String getEISProductVersion() {
        return FerryMetaData.INSTANCE.getProviderVersion();
    }

    /** Zero means that there is no limit. */
    @Override
    public int getMaxConnections() {
        return 0;
    }

    @Override
    public String getUserName() {
        return credentials.user();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    boolean suits(FerryManagedConnectionFactory otherFactory, Credentials otherCredentials) {
        return !broken && factory.equals(otherFactory) && credentials.equals(otherCredentials);
    }

    boolean isBroken() {
        return broken;
    }

    Channel channel() {
        return channel;
    }

    @Nullable
    Transaction transaction() {
        Transaction branch = enlistment.transaction();
        return branch != null ? branch : localTransaction.current();
    }

    /** Tells the server, unless the server itself has closed the handle. Its transaction goes on. */
    void handleClosed(Handle handle) {
        if (handles.remove(handle)) {
            ConnectionEvent event = new ConnectionEvent(this, ConnectionEvent.CONNECTION_CLOSED);
            event.setConnectionHandle(handle.connection);
            listeners.forEach(listener -> listener.connectionClosed(event));
        }
    }

    private List<Handle> takeHandles() {
        List<Handle> taken = List.copyOf(handles);
        handles.removeAll(taken);
        return taken;
    }

    private void reportFailure(BrokerException failure) {
        broken = true;
        handles.forEach(handle -> handle.connection.reportFailure(failure));
        ConnectionEvent event = new ConnectionEvent(this, ConnectionEvent.CONNECTION_ERROR_OCCURRED, failure);
        listeners.forEach(listener -> listener.connectionErrorOccurred(event));
    }
}

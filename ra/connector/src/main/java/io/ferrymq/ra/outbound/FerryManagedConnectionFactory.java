package io.ferrymq.ra.outbound;

import io.ferrymq.jms.Errors;
import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.ra.FerryResourceAdapter;
import io.ferrymq.ra.access.AdapterSettings;
import io.ferrymq.ra.access.ConfigurableClient;
import io.ferrymq.ra.access.Gateway;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterAssociation;
import jakarta.resource.spi.ValidatingManagedConnectionFactory;
import jakarta.resource.spi.security.PasswordCredential;
import java.io.PrintWriter;
import java.io.Serial;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/** Makes the connections of one pool. Factories with the same properties are equal, as the standard asks. */
public final class FerryManagedConnectionFactory extends ConfigurableClient
        implements ManagedConnectionFactory, ResourceAdapterAssociation, ValidatingManagedConnectionFactory {
    @Serial
    private static final long serialVersionUID = 1;

    private @Nullable FerryResourceAdapter adapter;
    private transient @Nullable PrintWriter logWriter;

    public @Nullable String getUrl() {
        return get(AdapterSettings.URL);
    }

    /** Points this pool at another broker than the adapter's. */
    public void setUrl(@Nullable String url) {
        set(AdapterSettings.URL, url);
    }

    public @Nullable String getClientId() {
        return get(ClientSettings.CLIENT_ID);
    }

    public void setClientId(@Nullable String clientId) {
        set(ClientSettings.CLIENT_ID, clientId);
    }

    @Override
    public Object createConnectionFactory(ConnectionManager manager) {
        return new PooledConnectionFactory(this, manager);
    }

    @Override
    public Object createConnectionFactory() throws ResourceException {
        throw new NotSupportedException("Outside an application server, use io.ferrymq.jms.FerryConnectionFactory.");
    }

    @Override
    public ManagedConnection createManagedConnection(@Nullable Subject subject, @Nullable ConnectionRequestInfo request)
            throws ResourceException {
        // Before any class is loaded: WildFly keeps recovering a pool whose deployment failed, and an Error would end
        // its recovery thread.
        Gateway gateway = gateway();
        try {
            return new FerryManagedConnection(this, gateway, brokerUrl(), credentials(subject, request));
        } catch (BrokerException e) {
            throw new ResourceException(e.getMessage(), Errors.translate(e));
        }
    }

    @Override
    @SuppressWarnings("rawtypes") // The interface is older than generics.
    public @Nullable ManagedConnection matchManagedConnections(
            Set candidates, @Nullable Subject subject, @Nullable ConnectionRequestInfo request) {
        Credentials credentials = credentials(subject, request);
        for (Object candidate : candidates) {
            if (candidate instanceof FerryManagedConnection connection && connection.suits(this, credentials)) {
                return connection;
            }
        }
        return null;
    }

    @Override
    @SuppressWarnings("rawtypes") // The interface is older than generics.
    public Set<ManagedConnection> getInvalidConnections(Set candidates) {
        Set<ManagedConnection> invalid = new HashSet<>();
        for (Object candidate : candidates) {
            if (candidate instanceof FerryManagedConnection connection && connection.isBroken()) {
                invalid.add(connection);
            }
        }
        return invalid;
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    @Override
    public void setResourceAdapter(ResourceAdapter candidate) throws ResourceException {
        if (!(candidate instanceof FerryResourceAdapter ferry)) {
            throw new ResourceException("Ferry's connection factories need Ferry's resource adapter.");
        }
        adapter = ferry;
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof FerryManagedConnectionFactory that
                        && values().equals(that.values())
                        && Objects.equals(adapter, that.adapter));
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    BrokerUrl brokerUrl() throws ResourceException {
        String own = getUrl();
        try {
            return applyTo(own == null ? gateway().url() : BrokerUrl.parse(own));
        } catch (SettingException e) {
            throw new InvalidPropertyException("A connection factory of Ferry is set up wrongly. " + e.getMessage());
        }
    }

    /** The container's sign-on comes before the application's, and both come before this factory's own user. */
    Credentials credentials(@Nullable Subject subject, @Nullable ConnectionRequestInfo request) {
        Credentials requested = request instanceof Request ours ? ours.credentials() : Credentials.NONE;
        if (subject != null) {
            for (PasswordCredential credential : subject.getPrivateCredentials(PasswordCredential.class)) {
                if (equals(credential.getManagedConnectionFactory())) {
                    char[] password = credential.getPassword();
                    return Credentials.of(credential.getUserName(), password == null ? null : new String(password))
                            .or(requested);
                }
            }
        }
        return requested;
    }

    private Gateway gateway() throws ResourceException {
        if (adapter == null) {
            throw new ResourceException("The server has not given this connection factory its resource adapter.");
        }
        return adapter.gateway();
    }
}

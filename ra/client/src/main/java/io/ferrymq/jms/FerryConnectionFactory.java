package io.ferrymq.jms;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.jms.channel.Links;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.support.RationedLog;
import jakarta.jms.JMSException;
import jakarta.jms.XAConnection;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueConnectionFactory;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicConnectionFactory;
import java.io.Serial;
import java.io.Serializable;
import java.lang.System.Logger.Level;
import javax.naming.Reference;
import javax.naming.Referenceable;
import org.jspecify.annotations.Nullable;

/**
 * Makes connections to Ferry from plain Java. Thread-safe.
 *
 * <pre>{@code
 * try (FerryConnectionFactory factory = new FerryConnectionFactory("embedded:/var/lib/shop/messages");
 *         JMSContext context = factory.createContext()) {
 *     context.createProducer().send(context.createQueue("orders"), "hello");
 * }
 * }</pre>
 *
 * <p>An embedded broker starts with the first connection. It runs until this factory and its connections are closed, or
 * until the JVM exits.
 */
public final class FerryConnectionFactory extends ConnectionFactoryMethods
        implements XAQueueConnectionFactory, XATopicConnectionFactory, Referenceable, Serializable, AutoCloseable {
    @Serial
    private static final long serialVersionUID = 1;

    private static final RationedLog LOG = new RationedLog(FerryConnectionFactory.class);

    private final String url;
    private final transient BrokerUrl brokerUrl;
    private final transient Anchor anchor = new Anchor();
    private final transient Lingering lingering = new Lingering();
    private volatile @Nullable String clientId;

    /** Throws {@link IllegalArgumentException} for a wrong URL or setting, with a message that says what is allowed. */
    public FerryConnectionFactory(String url) {
        this.url = url;
        brokerUrl = Links.check(BrokerUrl.parse(url));
    }

    public @Nullable String getClientID() {
        String id =
                brokerUrl.settings().with(ClientSettings.CLIENT_ID, clientId).get(ClientSettings.CLIENT_ID);
        return id.isEmpty() ? null : id;
    }

    /** Gives this client ID to the connections that are made from now on. One of them can be open at a time. */
    public void setClientID(@Nullable String clientId) {
        this.clientId = clientId;
    }

    @Override
    public XAConnection createXAConnection() throws JMSException {
        return createXAConnection(null, null);
    }

    @Override
    public XAConnection createXAConnection(@Nullable String user, @Nullable String password) throws JMSException {
        return connect(Domain.ANY, Credentials.of(user, password));
    }

    @Override
    public XAQueueConnection createXAQueueConnection() throws JMSException {
        return createXAQueueConnection(null, null);
    }

    @Override
    public XAQueueConnection createXAQueueConnection(@Nullable String user, @Nullable String password)
            throws JMSException {
        return connect(Domain.QUEUES, Credentials.of(user, password));
    }

    @Override
    public XATopicConnection createXATopicConnection() throws JMSException {
        return createXATopicConnection(null, null);
    }

    @Override
    public XATopicConnection createXATopicConnection(@Nullable String user, @Nullable String password)
            throws JMSException {
        return connect(Domain.TOPICS, Credentials.of(user, password));
    }

    @Override
    public XAJMSContext createXAContext() {
        return createXAContext(null, null);
    }

    @Override
    public XAJMSContext createXAContext(@Nullable String user, @Nullable String password) {
        return Errors.unchecked(
                () -> new FerryContext(connect(Domain.ANY, Credentials.of(user, password)), SessionMode.XA));
    }

    @Override
    public Reference getReference() {
        return References.to(url, clientId);
    }

    /**
     * Stops waiting for the XA branches of closed connections, and lets an embedded broker stop once its connections
     * have closed. A later connection starts it again.
     */
    @Override
    public void close() {
        lingering.closeNow();
        anchor.release();
    }

    @Override
    protected FerryConnection connect(Domain domain, Credentials credentials) throws JMSException {
        Channel channel = Errors.checked(() -> {
            anchor.hold(brokerUrl, credentials);
            return Channel.open(brokerUrl, credentials);
        });
        FerryConnection connection = new FerryConnection(new Standalone(channel, lingering), domain, null);
        channel.link().onFailure(connection::reportFailure);
        if (!brokerUrl.isEmbedded()) {
            // The link says nothing, since in a server it is simply replaced. Here the loss is final.
            channel.link()
                    .onFailure(failure -> LOG.log(
                            Level.WARNING,
                            () -> "A connection has ended for good, and the application must make a new one. "
                                    + failure.getMessage()));
        }
        String id = getClientID();
        try {
            if (id != null) {
                connection.setClientID(id);
            }
            return connection;
        } catch (JMSException e) {
            connection.close();
            throw e;
        }
    }

    @Serial
    private Object readResolve() {
        FerryConnectionFactory factory = new FerryConnectionFactory(url);
        factory.setClientID(clientId);
        return factory;
    }
}

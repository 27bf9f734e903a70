package io.ferrymq.server.bridge.foreign;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.Broker;
import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.bridge.BridgeConfig;
import io.ferrymq.server.bridge.FarEnd;
import io.ferrymq.server.bridge.Route;
import io.ferrymq.server.bridge.Run;
import io.ferrymq.server.bridge.RunReport;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import jakarta.jms.XASession;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.URLClassLoader;
import java.util.Hashtable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import javax.naming.spi.InitialContextFactory;
import org.jspecify.annotations.Nullable;

/** The other provider of one bridge: its classes, and how to reach it. Thread-safe. */
final class Provider implements FarEnd {
    private static final Logger LOG = System.getLogger(Provider.class.getName());
    private static final Pattern ADDRESS =
            Pattern.compile("([a-zA-Z][\\w+.-]*://)(?:[^/?;,]*@)?((?:[\\w.-]+|\\[[\\w:.]+])(?::\\d+)?)");

    private final BridgeConfig bridge;
    private final Broker broker;
    private final @Nullable XaSupport xa;
    private final URLClassLoader loader;
    private final Class<? extends InitialContextFactory> contextFactory;
    private final Map<Route, Caution> cautions = new ConcurrentHashMap<>();

    /** @param xa null for at least once */
    Provider(BridgeConfig bridge, Broker broker, @Nullable XaSupport xa) {
        this.bridge = bridge;
        this.broker = broker;
        this.xa = xa;
        ClientJars jars = ClientJars.in(bridge);
        loader = broker.isReplicated() ? jars.lastingLoader(bridge.name()) : jars.newLoader();
        String name = requireNonNull(bridge.jndi().get(Context.INITIAL_CONTEXT_FACTORY));
        try {
            contextFactory = Class.forName(name, false, loader).asSubclass(InitialContextFactory.class);
        } catch (ClassNotFoundException | LinkageError | ClassCastException e) {
            close();
            String fault = e instanceof ClassCastException
                    ? "is no InitialContextFactory"
                    : e instanceof LinkageError ? "cannot be loaded: " + e : "is not in the bridge's classPath";
            throw bridge.mistake(
                    "jndi." + Context.INITIAL_CONTEXT_FACTORY, "is " + Text.quote(name) + ", which " + fault + ".");
        }
    }

    /** Gives the host and port of the factory's own line or of the provider's URL, if either has one. */
    @Override
    public String location() {
        String factory = setting(ForeignBridgeKind.CONNECTION_FACTORY);
        return Stream.of("connectionFactory." + factory, "connectionfactory." + factory, Context.PROVIDER_URL)
                .flatMap(key ->
                        ADDRESS.matcher(bridge.jndi().getOrDefault(key, "")).results())
                .findFirst()
                .map(address -> address.group(1) + address.group(2))
                .orElse(factory);
    }

    @Override
    public Run newRun(Route route, Link local, RunReport report) {
        return new ForeignRun(this, route, local, report);
    }

    @Override
    public void close() {
        try {
            if (!broker.isReplicated()) {
                loader.close();
            }
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "A bridge's jars did not close", e);
        }
    }

    <T> T setting(Setting<T> setting) {
        return bridge.settings().get(setting);
    }

    /** Returns a setting's whole name, for an error. */
    String lineOf(Setting<?> setting) {
        return bridge + "." + setting.name();
    }

    ClassLoader loader() {
        return loader;
    }

    Broker broker() {
        return broker;
    }

    Caution cautionOf(Route route) {
        return cautions.computeIfAbsent(route, unused -> new Caution());
    }

    /** Asks the factory itself, since an application server takes over {@code new InitialContext}. */
    @SuppressWarnings("JdkObsolete") // JNDI asks for a Hashtable.
    Context openContext() throws ReflectiveOperationException, NamingException {
        return contextFactory.getConstructor().newInstance().getInitialContext(new Hashtable<>(bridge.jndi()));
    }

    Connection connect(Context context) throws NamingException, JMSException {
        String name = setting(ForeignBridgeKind.CONNECTION_FACTORY);
        String line = lineOf(ForeignBridgeKind.CONNECTION_FACTORY) + " is " + Text.quote(name);
        Object factory;
        try {
            factory = context.lookup(name);
        } catch (NameNotFoundException e) {
            throw new NameNotFoundException(line + ", which the provider's JNDI does not have.");
        }
        String user = setting(ClientSettings.USER);
        String password = setting(ClientSettings.PASSWORD);
        if (xa != null && factory instanceof XAConnectionFactory exact) {
            return user.isEmpty() ? exact.createXAConnection() : exact.createXAConnection(user, password);
        }
        if (xa == null && factory instanceof ConnectionFactory plain) {
            return user.isEmpty() ? plain.createConnection() : plain.createConnection(user, password);
        }
        String found = line + ", which is a "
                + (factory == null ? "null" : factory.getClass().getName());
        throw new ConfigurationException(found
                + (factory instanceof ConnectionFactory
                        ? " and has no XA. Name an XAConnectionFactory, or set "
                                + lineOf(ForeignBridgeKind.EXACTLY_ONCE) + " to at-least-once."
                        : " and no jakarta.jms." + (xa == null ? "" : "XA") + "ConnectionFactory."
                                + " A client that is built for javax.jms does not do."));
    }

    Session openSession(Connection connection) throws JMSException {
        return xa == null
                ? connection.createSession(true, Session.SESSION_TRANSACTED)
                : ((XAConnection) connection).createXASession();
    }

    Handover handover(Route route, Link local, Session session) throws BrokerException {
        return xa == null
                ? new AtLeastOnce(route, local, session)
                : xa.handover(route, local, broker, ((XASession) session).getXAResource());
    }
}

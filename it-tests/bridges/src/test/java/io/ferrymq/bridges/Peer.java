package io.ferrymq.bridges;

import jakarta.jms.ConnectionFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.jms.client.ActiveMQJMSConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.TransportConnector;

/** The other providers, as they come. Artemis then discards a message after ten deliveries. */
enum Peer {
    ARTEMIS {
        @Override
        int serve(Path data, String url) throws Exception {
            AUDIT_LOG.setLevel(Level.OFF);
            Configuration configuration =
                    new ConfigurationImpl().setSecurityEnabled(false).addAcceptorConfiguration("clients", url);
            configuration.setBrokerInstance(data.toFile());
            ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration);
            server.start();
            return server.getRemotingService().getAcceptor("clients").getActualPort();
        }

        @Override
        ConnectionFactory factory(String url) {
            return new ActiveMQJMSConnectionFactory(url);
        }

        @Override
        List<String> jndi(String url) {
            return List.of(
                    "java.naming.factory.initial = org.apache.activemq.artemis.jndi.ActiveMQInitialContextFactory",
                    "connectionFactory.ConnectionFactory = " + url);
        }
    },

    CLASSIC {
        @Override
        int serve(Path data, String url) throws Exception {
            BrokerService broker = new BrokerService();
            broker.setDataDirectoryFile(data.toFile());
            broker.setUseJmx(false);
            TransportConnector connector = broker.addConnector(url);
            broker.start();
            return connector.getServer().getSocketAddress().getPort();
        }

        @Override
        ConnectionFactory factory(String url) {
            return new ActiveMQConnectionFactory(url);
        }

        @Override
        List<String> jndi(String url) {
            return List.of(
                    "java.naming.factory.initial = org.apache.activemq.jndi.ActiveMQInitialContextFactory",
                    "java.naming.provider.url = " + url,
                    "xa = true");
        }
    };

    static final String READY = "Ready on port ";

    /** Kept in a field, since a logger that is collected forgets its level. */
    private static final Logger AUDIT_LOG = Logger.getLogger("org.apache.activemq.audit");

    /** Takes a peer's name, its directory and its port. It runs until its input closes, so it never outlives a test. */
    public static void main(String[] arguments) throws Exception {
        int port = valueOf(arguments[0]).serve(Path.of(arguments[1]), urlOf(Integer.parseInt(arguments[2])));
        System.out.println(READY + port + ".");
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }

    static String urlOf(int port) {
        return "tcp://127.0.0.1:" + port;
    }

    /** Returns its port. */
    abstract int serve(Path data, String url) throws Exception;

    abstract ConnectionFactory factory(String url);

    abstract List<String> jndi(String url);
}

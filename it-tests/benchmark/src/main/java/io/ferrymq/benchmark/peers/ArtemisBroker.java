package io.ferrymq.benchmark.peers;

import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;

/** Apache Artemis, running until this JVM exits. */
public final class ArtemisBroker {
    /** For the URLs of both ends of a tuned connection. */
    public static final String TUNED_SOCKET = "tcpSendBufferSize=1048576&tcpReceiveBufferSize=1048576";

    public static final int TCP_BUFFER_TIMEOUT_NANOS = 20_000;

    private static final String ACCEPTOR = "clients";
    private static final int IN_VM_BUFFER_TIMEOUT_NANOS = 100_000;

    /** Kept in a field, since a logger that is collected forgets its level. */
    private static final Logger AUDIT_LOG = Logger.getLogger("org.apache.activemq.audit");

    private ArtemisBroker() {}

    /** Starts a broker that is reached at {@code vm://0}. */
    public static void start(Path data, Tuning tuning) throws Exception {
        Configuration configuration = configuration(data, "vm://0");
        if (tuning == Tuning.TUNED) {
            tune(configuration, JournalType.MAPPED, IN_VM_BUFFER_TIMEOUT_NANOS);
        }
        start(configuration);
    }

    /** Starts a broker as it comes, and returns its loopback port if it has one. */
    public static int serve(Path data, Link link) throws Exception {
        return portOf(start(configuration(data, acceptor(link, ""))));
    }

    /** Starts a tuned broker, and returns its loopback port if it has one. */
    public static int serveTuned(Path data, Link link, JournalType journal) throws Exception {
        Configuration configuration = configuration(data, acceptor(link, TUNED_SOCKET));
        tune(configuration, journal, TCP_BUFFER_TIMEOUT_NANOS);
        return portOf(start(configuration));
    }

    /** Starts a broker with a {@link #configuration} that the caller has added to, and returns its loopback port. */
    public static int serve(Configuration configuration) throws Exception {
        return portOf(start(configuration));
    }

    public static String acceptor(Link link, String socketSettings) {
        return switch (link) {
            case EMBEDDED -> "vm://0";
            case TCP -> "tcp://127.0.0.1:0?" + socketSettings;
            case TLS ->
                "tcp://127.0.0.1:0?sslEnabled=true&keyStorePath=%s&keyStorePassword=%s&%s"
                        .formatted(KeyPair.ofThisBroker().store(), KeyPair.PASSWORD, socketSettings);
        };
    }

    public static Configuration configuration(Path data, String url) throws Exception {
        // With security on, an embedded broker has no users and refuses everybody.
        Configuration configuration =
                new ConfigurationImpl().setSecurityEnabled(false).addAcceptorConfiguration(ACCEPTOR, url);
        configuration.setBrokerInstance(data.toFile());
        return configuration;
    }

    public static void tune(Configuration configuration, JournalType journal, int bufferTimeoutNanos) {
        configuration
                .setJMXManagementEnabled(false)
                .setJournalType(journal)
                .setJournalBufferTimeout_NIO(bufferTimeoutNanos)
                .setJournalBufferTimeout_AIO(bufferTimeoutNanos);
    }

    /** Starts a broker, which need not be active yet. */
    public static ActiveMQServer launch(Configuration configuration) throws Exception {
        // Off in its distribution too. Left on, it writes several lines for each message.
        AUDIT_LOG.setLevel(Level.OFF);
        ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration);
        server.start();
        return server;
    }

    private static ActiveMQServer start(Configuration configuration) throws Exception {
        ActiveMQServer server = launch(configuration);
        if (!server.isActive()) {
            throw new IllegalStateException("Artemis did not start");
        }
        return server;
    }

    private static int portOf(ActiveMQServer server) {
        return server.getRemotingService().getAcceptor(ACCEPTOR).getActualPort();
    }
}

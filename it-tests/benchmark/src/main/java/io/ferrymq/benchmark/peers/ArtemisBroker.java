package io.ferrymq.benchmark.peers;

import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;

/** Apache Artemis, running until this JVM exits, and reached at {@code vm://0}. */
public final class ArtemisBroker {
    private static final int TUNED_BUFFER_TIMEOUT_NANOS = 100_000;

    /** Kept in a field, since a logger that is collected forgets its level. */
    private static final Logger AUDIT_LOG = Logger.getLogger("org.apache.activemq.audit");

    private ArtemisBroker() {}

    public static void start(Path data, Tuning tuning) throws Exception {
        // Off in its distribution too. Left on, it writes several lines for each message.
        AUDIT_LOG.setLevel(Level.OFF);
        // With security on, an embedded broker has no users and refuses everybody.
        Configuration configuration =
                new ConfigurationImpl().setSecurityEnabled(false).addAcceptorConfiguration("in-vm", "vm://0");
        configuration.setBrokerInstance(data.toFile());
        if (tuning == Tuning.TUNED) {
            configuration
                    .setJMXManagementEnabled(false)
                    .setJournalType(JournalType.MAPPED)
                    .setJournalBufferTimeout_NIO(TUNED_BUFFER_TIMEOUT_NANOS);
        }
        ActiveMQServer server = ActiveMQServers.newActiveMQServer(configuration);
        server.start();
        if (!server.isActive()) {
            throw new IllegalStateException("Artemis did not start");
        }
    }
}

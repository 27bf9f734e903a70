package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.peers.ArtemisBroker;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.activemq.artemis.core.config.ClusterConnectionConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.ha.ReplicaPolicyConfiguration;
import org.apache.activemq.artemis.core.config.ha.ReplicatedPolicyConfiguration;
import org.apache.activemq.artemis.core.server.ActiveMQServer;

/** The JVM of Artemis's primary or backup. The primary is ready once the backup has its whole journal. */
public final class ReplicatingArtemis {
    static final String PRIMARY = "primary";

    private ReplicatingArtemis() {}

    /** Takes the variant, its role, and the addresses of the primary and the backup. */
    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            boolean primary = arguments[1].equals(PRIMARY);
            String own = arguments[primary ? 2 : 3];
            ActiveMQServer server = ArtemisBroker.launch(
                    configuration(Variant.labelled(arguments[0]), primary, own, arguments[primary ? 3 : 2]));
            while (!server.isReplicaSync()) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
            }
            PeerRun.announceAndWait(arguments[0], own);
        });
    }

    private static Configuration configuration(Variant variant, boolean primary, String own, String other)
            throws Exception {
        String socket = variant == Variant.ARTEMIS ? "" : "?" + ArtemisBroker.TUNED_SOCKET;
        Configuration configuration = ArtemisBroker.configuration(ChildJvm.dataDirectory(), "tcp://" + own + socket)
                .addConnectorConfiguration("own", "tcp://" + own + socket)
                .addConnectorConfiguration("other", "tcp://" + other + socket)
                .addClusterConfiguration(new ClusterConnectionConfiguration()
                        .setName("pair")
                        .setConnectorName("own")
                        .setStaticConnectors(List.of("other")))
                .setHAPolicyConfiguration(
                        primary ? new ReplicatedPolicyConfiguration() : new ReplicaPolicyConfiguration());
        if (variant != Variant.ARTEMIS) {
            ArtemisBroker.tune(configuration, variant.tunedJournal(), ArtemisBroker.TCP_BUFFER_TIMEOUT_NANOS);
        }
        return configuration;
    }
}

package io.ferrymq.benchmark.bridge;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.peers.ArtemisBroker;
import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.benchmark.wire.PeerRun;
import java.util.List;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.BridgeConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;

/**
 * The JVM of one Artemis broker. Given the other's port, it has a core bridge for each row's queue. Each bridge keeps
 * duplicate detection and one worker, without which it would be neither exactly once nor in order.
 */
public final class ArtemisEnd {
    private static final String CONNECTOR = "target";
    private static final int LONG_BUFFER_TIMEOUT_NANOS = 500_000;
    private static final int NO_WINDOW = -1;

    private ArtemisEnd() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            Configuration configuration = configuration(Pair.labelled(arguments[0]), Integer.parseInt(arguments[1]));
            PeerRun.announceAndWait(arguments[0], "127.0.0.1:" + ArtemisBroker.serve(configuration));
        });
    }

    private static Configuration configuration(Pair pair, int targetPort) throws Exception {
        boolean tuned = pair != Pair.ARTEMIS;
        String socket = tuned ? ArtemisBroker.TUNED_SOCKET : "";
        Configuration configuration =
                ArtemisBroker.configuration(ChildJvm.dataDirectory(), ArtemisBroker.acceptor(Link.TCP, socket));
        if (tuned) {
            ArtemisBroker.tune(
                    configuration,
                    pair.like.tunedJournal(),
                    pair == Pair.ARTEMIS_STREAMING
                            ? LONG_BUFFER_TIMEOUT_NANOS
                            : ArtemisBroker.TCP_BUFFER_TIMEOUT_NANOS);
        }
        for (String queue : Row.labels()) {
            configuration.addQueueConfiguration(QueueConfiguration.of(queue).setRoutingType(RoutingType.ANYCAST));
        }
        if (targetPort != 0) {
            configuration.addConnectorConfiguration(CONNECTOR, "tcp://127.0.0.1:" + targetPort + "?" + socket);
            Row.labels()
                    .forEach(queue -> configuration.getBridgeConfigurations().add(bridge(queue, tuned)));
        }
        return configuration;
    }

    private static BridgeConfiguration bridge(String queue, boolean tuned) {
        BridgeConfiguration bridge = new BridgeConfiguration()
                .setName(queue)
                .setQueueName(queue)
                .setForwardingAddress(queue)
                .setStaticConnectors(List.of(CONNECTOR))
                .setUseDuplicateDetection(true);
        return tuned ? bridge.setProducerWindowSize(NO_WINDOW) : bridge;
    }
}

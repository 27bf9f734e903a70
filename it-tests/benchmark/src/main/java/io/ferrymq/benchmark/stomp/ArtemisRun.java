package io.ferrymq.benchmark.stomp;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.peers.ArtemisBroker;
import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.benchmark.wire.PeerRun;
import io.ferrymq.benchmark.wire.Variant;
import org.apache.activemq.artemis.core.config.Configuration;

/** The JVM of Artemis's broker, with an acceptor for STOMP on the port that is given. It serves until it is stopped. */
public final class ArtemisRun {
    /** Without the prefix, a STOMP destination is a topic. */
    private static final String STOMP = "?protocols=STOMP&anycastPrefix=/queue/";

    /** As it comes, a consumer may have only 10 KiB unacknowledged. */
    private static final String TUNED = "&stompConsumerWindowSize=1048576&" + ArtemisBroker.TUNED_SOCKET;

    private ArtemisRun() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            Variant variant = Variant.labelled(arguments[0]);
            Configuration configuration =
                    ArtemisBroker.configuration(ChildJvm.dataDirectory(), ArtemisBroker.acceptor(Link.TCP, ""));
            boolean tuned = variant != Variant.ARTEMIS;
            configuration.addAcceptorConfiguration(
                    "stomp", "tcp://127.0.0.1:" + arguments[1] + STOMP + (tuned ? TUNED : ""));
            if (tuned) {
                ArtemisBroker.tune(configuration, variant.tunedJournal(), ArtemisBroker.TCP_BUFFER_TIMEOUT_NANOS);
            }
            PeerRun.announceAndWait(arguments[0], "127.0.0.1:" + ArtemisBroker.serve(configuration));
        });
    }
}

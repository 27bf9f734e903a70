package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.peers.ActiveMqBroker;
import io.ferrymq.benchmark.peers.ArtemisBroker;
import io.ferrymq.benchmark.peers.Tuning;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.apache.activemq.artemis.core.server.JournalType;

/** The JVM of a peer's broker, which announces its port as Ferry does, and serves until it is stopped. */
public final class PeerRun {
    private PeerRun() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            int port = listen(Variant.labelled(arguments[0]), ChildJvm.dataDirectory());
            System.out.println(arguments[0] + " is ready on tcp://127.0.0.1:" + port);
            new CountDownLatch(1).await();
            return null;
        });
    }

    private static int listen(Variant variant, Path data) throws Exception {
        return switch (variant) {
            case ARTEMIS -> ArtemisBroker.listen(data);
            case ARTEMIS_NIO -> ArtemisBroker.listenTuned(data, JournalType.NIO);
            case ARTEMIS_ASYNCIO -> ArtemisBroker.listenTuned(data, JournalType.ASYNCIO);
            case ACTIVEMQ -> ActiveMqBroker.listen(data, Tuning.AS_IT_COMES);
            case ACTIVEMQ_TUNED -> ActiveMqBroker.listen(data, Tuning.TUNED);
            case LIMITS, FERRY -> throw new IllegalArgumentException(variant.label() + " is not a peer");
        };
    }
}

package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.peers.ActiveMqBroker;
import io.ferrymq.benchmark.peers.ArtemisBroker;
import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.benchmark.peers.Tuning;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;

/** The JVM of a peer's broker, which announces its port as Ferry does, and serves until it is stopped. */
public final class PeerRun {
    private PeerRun() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            int port = serve(Variant.labelled(arguments[0]), Link.valueOf(arguments[1]), ChildJvm.dataDirectory());
            announceAndWait(arguments[0], "127.0.0.1:" + port);
        });
    }

    /** Prints the line that a {@link BrokerProcess} waits for, and never returns. */
    public static void announceAndWait(String name, String address) throws InterruptedException {
        System.out.println(name + " is ready on tcp://" + address);
        new CountDownLatch(1).await();
    }

    static int serve(Variant variant, Link link, Path data) throws Exception {
        return switch (variant) {
            case ARTEMIS -> ArtemisBroker.serve(data, link);
            case ARTEMIS_NIO, ARTEMIS_ASYNCIO -> ArtemisBroker.serveTuned(data, link, variant.tunedJournal());
            case ACTIVEMQ -> ActiveMqBroker.serve(data, link, Tuning.AS_IT_COMES);
            case ACTIVEMQ_TUNED -> ActiveMqBroker.serve(data, link, Tuning.TUNED);
            case LIMITS, FERRY, FERRY_SCRAPED -> throw new IllegalArgumentException(variant.label() + " is not a peer");
        };
    }
}

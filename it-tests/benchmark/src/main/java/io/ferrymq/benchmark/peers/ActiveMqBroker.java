package io.ferrymq.benchmark.peers;

import java.nio.file.Path;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.TransportConnector;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;

/** ActiveMQ Classic, running until this JVM exits. */
public final class ActiveMqBroker {
    /** For the URL of a tuned client. */
    public static final String TUNED_SOCKET =
            "socketBufferSize=1048576&ioBufferSize=65536&wireFormat.tightEncodingEnabled=false";

    private static final String TUNED_SERVER_SOCKET =
            "transport.socketBufferSize=1048576&transport.ioBufferSize=65536&wireFormat.tightEncodingEnabled=false";

    /** As in the {@code activemq.xml} of its distribution. */
    private static final int PERCENT_OF_HEAP = 70;

    /** As it comes, a browser ends after 400 messages. */
    private static final int MOST_BROWSED = 10_000;

    private ActiveMqBroker() {}

    /** Starts a broker that is reached at {@code vm://localhost}. */
    public static void start(Path data, Tuning tuning) throws Exception {
        configured(data, tuning).start();
    }

    /** Starts a broker, and returns its loopback port if it has one. */
    public static int serve(Path data, Link link, Tuning tuning) throws Exception {
        if (link == Link.EMBEDDED) {
            start(data, tuning);
            return -1;
        }
        BrokerService broker = configured(data, tuning);
        String address = (link == Link.TLS ? "ssl" : "tcp") + "://127.0.0.1:0";
        TransportConnector connector =
                broker.addConnector(address + (tuning == Tuning.TUNED ? "?" + TUNED_SERVER_SOCKET : ""));
        broker.start();
        return connector.getServer().getSocketAddress().getPort();
    }

    private static BrokerService configured(Path data, Tuning tuning) throws Exception {
        BrokerService broker = new BrokerService();
        KahaDBPersistenceAdapter store = new KahaDBPersistenceAdapter();
        store.setDirectory(data.resolve("kahadb").toFile());
        broker.setDataDirectoryFile(data.toFile());
        broker.setPersistenceAdapter(store);
        broker.getManagementContext().setCreateConnector(false);
        broker.getSystemUsage().getMemoryUsage().setPercentOfJvmHeap(PERCENT_OF_HEAP);
        if (tuning == Tuning.TUNED) {
            tune(broker, store);
        }
        return broker;
    }

    private static void tune(BrokerService broker, KahaDBPersistenceAdapter store) {
        // Syncs with fdatasync, which is enough for a preallocated file.
        System.setProperty("org.apache.activemq.kahaDB.files.skipMetadataUpdate", "true");
        store.setPreallocationStrategy("zeros");
        store.setPreallocationScope("entire_journal_async");

        PolicyEntry everyDestination = new PolicyEntry();
        everyDestination.setOptimizedDispatch(true);
        everyDestination.setMaxBrowsePageSize(MOST_BROWSED);
        PolicyMap policies = new PolicyMap();
        policies.setDefaultEntry(everyDestination);
        broker.setDestinationPolicy(policies);
        broker.setAdvisorySupport(false);
        broker.setUseJmx(false);
    }
}

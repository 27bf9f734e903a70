package io.ferrymq.benchmark.peers;

import java.nio.file.Path;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.broker.region.policy.PolicyEntry;
import org.apache.activemq.broker.region.policy.PolicyMap;
import org.apache.activemq.store.kahadb.KahaDBPersistenceAdapter;

/** ActiveMQ Classic, running until this JVM exits, and reached at {@code vm://localhost}. */
public final class ActiveMqBroker {
    /** As in the {@code activemq.xml} of its distribution. */
    private static final int PERCENT_OF_HEAP = 70;

    private ActiveMqBroker() {}

    public static void start(Path data, Tuning tuning) throws Exception {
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
        broker.start();
    }

    private static void tune(BrokerService broker, KahaDBPersistenceAdapter store) {
        // Syncs with fdatasync, which is enough for a preallocated file.
        System.setProperty("org.apache.activemq.kahaDB.files.skipMetadataUpdate", "true");
        store.setPreallocationStrategy("zeros");
        store.setPreallocationScope("entire_journal_async");

        PolicyEntry everyDestination = new PolicyEntry();
        everyDestination.setOptimizedDispatch(true);
        PolicyMap policies = new PolicyMap();
        policies.setDefaultEntry(everyDestination);
        broker.setDestinationPolicy(policies);
        broker.setAdvisorySupport(false);
        broker.setUseJmx(false);
    }
}

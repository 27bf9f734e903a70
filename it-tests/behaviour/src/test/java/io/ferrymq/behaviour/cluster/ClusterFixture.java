package io.ferrymq.behaviour.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.faults.ClusterProcesses;
import io.ferrymq.faults.NodeProcess;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.destination.FerryQueue;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives a test three nodes on loopback, not yet started, and clients that list them all. */
abstract class ClusterFixture {
    /** The property that turns on the tests which {@code mvn verify} has no time for. */
    static final String SLOW = "cluster.faults";

    static final Queue ORDERS = new FerryQueue("orders");

    @TempDir
    Path root;

    ClusterProcesses cluster;
    FerryConnectionFactory factory;

    @BeforeEach
    void planCluster() throws Exception {
        cluster = ClusterProcesses.onLoopback(root, options());
        factory = new FerryConnectionFactory(cluster.url());
    }

    @AfterEach
    void stopCluster() {
        factory.close();
        cluster.close();
    }

    String[] options() throws Exception {
        return new String[0];
    }

    final void send(List<String> texts) {
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            Texts.send(context.createProducer(), ORDERS, texts);
            context.commit();
        }
    }

    final List<String> drain() {
        try (JMSContext context = factory.createContext(JMSContext.DUPS_OK_ACKNOWLEDGE)) {
            return Texts.drain(context, ORDERS);
        }
    }

    /** Makes the node serve what it holds. */
    final void handOverTo(NodeProcess node) throws IOException {
        Operator.awaitAllWell(cluster.url());
        if (!cluster.awaitLeader().equals(node)) {
            Operator.run(cluster.url(), "nodes", "handover", node.name());
        }
        assertThat(cluster.awaitLeader()).isEqualTo(node);
    }
}

package io.ferrymq.behaviour.cluster;

import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.faults.NodeProcess;
import io.ferrymq.faults.Programs;
import io.ferrymq.faults.Site;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.protocol.admin.NodeInfo;
import jakarta.jms.JMSContext;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** An operator's work on a cluster, through the command line. */
@EnabledIfSystemProperty(named = ClusterFixture.SLOW, matches = ".*")
class NodeCommandsTest extends ClusterFixture {
    @Test
    void nodesAreAddedReplacedAndRemoved() throws Exception {
        cluster.start().awaitLeader();
        send(numbered(50));
        NodeProcess d = cluster.startAnother(Site.onLoopback("d"));
        assertThat(d.statusOf("/health")).isEqualTo(503);
        assertThat(ferry("nodes", "add", d.site().peer())).containsPattern("(?m)^d ");

        NodeProcess b = cluster.nodes().get(1);
        b.loseDisk();
        NodeProcess e = cluster.startAnother(Site.onLoopback("e"));
        ferry("nodes", "replace", "b", e.site().peer());
        assertThatThrownBy(() -> ferry("nodes", "remove", "a")).hasMessageContaining("is the leader");
        ferry("nodes", "handover", "e");
        ferry("nodes", "remove", "a");

        assertThat(Operator.nodes(cluster.url())).extracting(NodeInfo::name).containsExactly("c", "d", "e");
        NodeProcess a = cluster.nodes().get(0);
        assertThat(a.process().awaitEnd()).isNotZero();
        assertThat(a.process().output()).contains("removed from its cluster");
        assertThatThrownBy(() -> ferry("nodes", "remove", "c")).hasMessageContaining("3 to 7 nodes");
        assertThatThrownBy(() -> ferry("nodes", "add", Site.onLoopback("f").peer()))
                .hasMessageContaining("Cannot add the node f=");
        try (FerryConnectionFactory moved = new FerryConnectionFactory(cluster.url());
                JMSContext context = moved.createContext()) {
            assertThat(Texts.drain(context, ORDERS)).isEqualTo(numbered(50));
        }
    }

    @Test
    void aRollingRestartMarksNoMessageAsPerhapsSeen() throws Exception {
        cluster.start().awaitLeader();
        send(List.of("waiting"));
        for (NodeProcess node : cluster.nodes()) {
            node.process().terminate();
            node.process().start();
            eventually(() -> assertThat(node.statusOf("/health")).isEqualTo(200));
        }
        try (JMSContext context = factory.createContext()) {
            assertThat(Texts.takeCounted(context.createConsumer(ORDERS), 1)).containsExactly("waiting#1");
        }
        assertThat(ferry("status")).containsPattern("Node . +leader").containsPattern("Node . +follower");
    }

    @Test
    void aSingleBrokersDataBecomesAClustersWithItsPreparedBranches() throws Exception {
        NodeProcess seed = cluster.nodes().get(2);
        TestXid xid = new TestXid("from before");
        try (FerryConnectionFactory single = new FerryConnectionFactory("embedded:" + seed.data());
                XAJMSContext xa = single.createXAContext()) {
            Branches.prepare(xa, xid, () -> Texts.send(xa.createProducer(), ORDERS, numbered(1000, 5000)));
        }
        assertThat(cluster.start().awaitLeader()).isEqualTo(seed);
        Operator.awaitAllWell(cluster.url());
        seed.process().kill();

        try (XAJMSContext xa = factory.createXAContext()) {
            xa.getXAResource().commit(xid, false);
        }
        assertThat(drain()).isEqualTo(numbered(1000, 5000));
        assertThatThrownBy(() -> new BrokerProcess(seed.data()).start()).hasMessageContaining("belongs to a node");
    }

    @Test
    void aClustersBackupRestoresAsASingleBroker() throws Exception {
        cluster.start().awaitLeader();
        send(numbered(200));
        Path backup = root.resolve("backup");
        Path restored = root.resolve("restored");
        ferry("backup", backup.toString());
        Programs.run(BrokerProcess.command("restore", backup.toString(), "--data", restored.toString()));
        try (FerryConnectionFactory single = new FerryConnectionFactory("embedded:" + restored);
                JMSContext context = single.createContext()) {
            assertThat(Texts.drain(context, ORDERS)).isEqualTo(numbered(200));
        }
    }

    private String ferry(String... words) throws IOException {
        return Operator.run(cluster.url(), words);
    }
}

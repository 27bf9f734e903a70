package io.ferrymq.behaviour.cluster;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.http.Web.bodyOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.http.Web;
import io.ferrymq.faults.NodeProcess;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.jms.destination.FerryTopic;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import jakarta.jms.XAJMSContext;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The one test of a cluster that every build runs. */
class FailoverTest extends ClusterFixture {
    private static final Queue RETRIED = new FerryQueue("retried");
    private static final Queue DELAYED = new FerryQueue("delayed");
    private static final Topic NEWS = new FerryTopic("news");

    @Test
    void allDurableStateSurvivesTheLeadersDeathAndOpenConnectionsCarryOn() throws Exception {
        NodeProcess leader = cluster.start().awaitLeader();
        List<String> orders = List.of("small", Texts.padded("spans several entries of the log", 3 << 20), "last");
        TestXid xid = new TestXid("prepared under the old leader");
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED);
                XAJMSContext xa = factory.createXAContext()) {
            context.createSharedDurableConsumer(NEWS, "reader").close();
            publishOnce(context);
            Texts.send(context, RETRIED, "poison");
            context.createProducer().setDeliveryDelay(1500).send(DELAYED, "later");
            context.commit();
            try (JMSConsumer failing = context.createConsumer(RETRIED)) {
                for (int attempt = 1; attempt <= 2; attempt++) {
                    Texts.next(failing);
                    context.rollback();
                }
            }
            Branches.prepare(xa, xid, () -> Texts.send(xa.createProducer(), ORDERS, orders));

            leader.process().kill();

            assertThat(TestXid.recover(xa.getXAResource())).containsExactly(xid);
            xa.getXAResource().commit(xid, false);
            assertThat(drain()).isEqualTo(orders);
            publishOnce(context);
            Texts.send(context, NEWS, "sequel");
            context.commit();
            assertThat(Texts.take(context.createSharedDurableConsumer(NEWS, "reader"), 2))
                    .containsExactly("headline", "sequel");
            assertThat(Texts.next(context.createConsumer(RETRIED)).getIntProperty("JMSXDeliveryCount"))
                    .isGreaterThanOrEqualTo(3);
            assertThat(Texts.take(context.createConsumer(DELAYED), 1)).containsExactly("later");
        }
        for (NodeProcess node : cluster.allBut(leader)) {
            Web web = Web.of(node);
            eventually(() -> assertThat(bodyOf(web.get("/metrics")))
                    .contains(
                            "ferry_node_well{node=\"" + leader.name() + "\"} 0",
                            "ferry_node_leader{node=\"" + cluster.awaitLeader().name() + "\"} 1",
                            "ferry_node_lag_entries{node=\"" + node.name() + "\"} 0"));
            assertThat(bodyOf(web.get("/health"))).contains("WARNING", "UNREACHABLE", "LEADER", "FOLLOWER");
        }
    }

    private static void publishOnce(JMSContext context) {
        context.createProducer().setProperty("JMS_FerryIdempotencyKey", "1").send(NEWS, "headline");
    }
}

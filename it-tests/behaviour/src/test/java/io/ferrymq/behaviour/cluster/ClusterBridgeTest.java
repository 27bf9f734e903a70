package io.ferrymq.behaviour.cluster;

import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.faults.CommandCode;
import io.ferrymq.faults.FaultyProxy;
import io.ferrymq.faults.NodeProcess;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jms.destination.FerryQueue;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A cluster that pushes to a single broker over one bridge, and pulls from it over another. */
@EnabledIfSystemProperty(named = ClusterFixture.SLOW, matches = ".*")
class ClusterBridgeTest extends ClusterFixture {
    private static final Queue RETURNS = new FerryQueue("returns");

    private BrokerProcess far;
    private FaultyProxy pushes;
    private FaultyProxy pulls;

    @Override
    String[] options() throws IOException {
        far = new BrokerProcess(root.resolve("far")).start();
        pushes = new FaultyProxy(far.port());
        pulls = new FaultyProxy(far.port());
        String config = """
                bridge.out.url = %s
                bridge.out.push = queue:orders
                bridge.in.url = %s
                bridge.in.pull = queue:returns
                """.formatted(pushes.url(), pulls.url());
        return new String[] {
            "--config",
            Files.writeString(root.resolve("ferry.properties"), config).toString()
        };
    }

    @AfterEach
    void stopFarBroker() throws IOException {
        far.close();
        pushes.close();
        pulls.close();
    }

    @Test
    void batchesThatArrivedUnknownToTheirSourceComeOnceUnderTheNextLeader() throws Exception {
        NodeProcess leader = cluster.start().awaitLeader();
        try (FerryConnectionFactory farFactory = new FerryConnectionFactory(far.url());
                JMSContext there = farFactory.createContext();
                JMSContext here = factory.createContext()) {
            CompletableFuture<Void> pushed =
                    pushes.cutBeforeReplyTo(CommandCode.APPEND).thenRun(pushes::refuse);
            CompletableFuture<Void> pulled = pulls.cutBefore(CommandCode.SETTLE).thenRun(pulls::refuse);
            Texts.send(here, ORDERS, "in doubt");
            Texts.send(there, RETURNS, "in doubt");
            resultOf(pushed);
            resultOf(pulled);

            leader.process().kill();
            pushes.admit();
            pulls.admit();
            Texts.send(here, ORDERS, "next");
            Texts.send(there, RETURNS, "next");

            try (JMSConsumer orders = there.createConsumer(ORDERS);
                    JMSConsumer returns = here.createConsumer(RETURNS)) {
                assertThat(Texts.take(orders, 2)).containsExactly("in doubt", "next");
                assertThat(Texts.take(returns, 2)).containsExactly("in doubt", "next");
            }
        }
    }
}

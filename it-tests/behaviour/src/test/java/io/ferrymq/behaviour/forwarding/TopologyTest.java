package io.ferrymq.behaviour.forwarding;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static io.ferrymq.behaviour.network.Rig.PRICES;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.LogLines;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.faults.FaultyProxy;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several brokers, and bridges that lead round in circles. */
class TopologyTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @RegisterExtension
    final LogLines log = new LogLines("io.ferrymq.broker.forwarding.Outflow");

    @Test
    void spokesWithOneConfigurationShareTheHubsQueueAndHearEachOthersTopicOnce() throws Exception {
        Site hub = new Site(rig).start();
        String[] lines = {
            "bridge.hub.url = " + hub.url(),
            "bridge.hub.push = topic:prices, queue:invoices",
            "bridge.hub.pull = topic:prices, queue:orders"
        };
        List<Site> spokes = List.of(new Site(rig).start(lines), new Site(rig).start(lines));
        spokes.forEach(Site::awaitRoutesUp);

        assertEachHearsAllOnce(List.of(hub, spokes.get(0), spokes.get(1)));

        spokes.forEach(spoke -> spoke.client().given(Rig.INVOICES, spoke.url()));
        hub.client().given(ORDERS, "a", "b", "c");
        eventually(() -> assertThat(List.of(
                        hub.depth(), spokes.get(0).depth() + spokes.get(1).depth()))
                .containsExactly(2L, 3L));
        assertThat(spokes.stream().flatMap(spoke -> spoke.client().contentOf(ORDERS).stream()))
                .containsExactlyInAnyOrder("a", "b", "c");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTopicGoesRoundARingOnce(boolean bothWays) throws Exception {
        List<Site> ring = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            ring.add(new Site(rig).start());
        }
        // Each has its port now. A route whose far end restarted under it would be on trial for two seconds.
        ring.forEach(Site::stop);
        for (int i = 0; i < ring.size(); i++) {
            ring.get(i)
                    .start(
                            "bridge.next.url = "
                                    + ring.get((i + 1) % ring.size()).url(),
                            "bridge.next.push = topic:prices",
                            bothWays ? "bridge.next.pull = topic:prices" : "#.");
        }
        ring.forEach(Site::awaitRoutesUp);

        assertEachHearsAllOnce(ring);
    }

    @Test
    void aMessageThatHasComeOneWayIsStillKnownWhenItComesAnotherAfterARestart() throws Exception {
        Site target = new Site(rig).start();
        FaultyProxy slow = rig.proxyTo(target.port());
        slow.refuse();
        target.client().context().createSharedDurableConsumer(PRICES, "kept").close();
        Site source = new Site(rig)
                .start(
                        "bridge.quick.url = " + target.url(),
                        "bridge.quick.push = topic:prices",
                        "bridge.slow.url = " + slow.url(),
                        "bridge.slow.push = topic:prices");
        source.client().given(PRICES, "a");
        target.awaitDepth(1);

        target.start();
        slow.admit();

        source.awaitDepth(0);
        assertThat(target.depth()).isOne();
    }

    @Test
    void aQueueThatTwoBrokersPushToEachOtherMovesEachMessageOnce() throws Exception {
        Site left = new Site(rig).start();
        Site right = new Site(rig).start("bridge.left.url = " + left.url(), "bridge.left.push = queue:orders");
        left.start("bridge.right.url = " + right.url(), "bridge.right.push = queue:orders");

        left.client().given(ORDERS, "a", "b");
        eventually(() -> assertThat(List.of(left.depth(), right.depth())).containsExactly(0L, 2L));
        right.client().given(ORDERS, "c");
        eventually(() -> assertThat(List.of(left.depth(), right.depth())).containsExactly(1L, 2L));

        // An application that sends a message on makes a new one, which may go back.
        JMSContext application = right.client().context();
        JMSConsumer consumer = application.createConsumer(ORDERS);
        application.createProducer().send(ORDERS, next(consumer));
        assertThat(take(consumer, 1)).containsExactly("b");
        consumer.close();
        assertThat(take(left.client().context().createConsumer(ORDERS), 2)).containsExactly("c", "a");
        assertThat(left.operator().bridges().get(0).forwarded()).isEqualTo(2);
    }

    @Test
    void aRouteThatIsTurnedRoundSaysWhyItLeavesWhatItHadBrought() throws Exception {
        Site far = new Site(rig).start();
        Site near = new Site(rig).start("bridge.b.url = " + far.url(), "bridge.b.pull = queue:orders");
        far.client().given(ORDERS, "a");
        near.awaitDepth(1);

        near.without("bridge.b.pull").start("bridge.b.push = queue:orders");

        eventually(() -> assertThat(log.all()).anyMatch(line -> line.contains("they have come from its target")));
    }

    @Test
    void twoApplicationsWithEmbeddedBrokersAskAndAnswer(@TempDir Path shop, @TempDir Path warehouse) throws Exception {
        int port = new Site(rig).start().wiped().port();
        Path config = Files.write(
                shop.resolve("ferry.properties"),
                List.of(
                        "bridge.w.url = ferry://127.0.0.1:" + port,
                        "bridge.w.push = queue:orders",
                        "bridge.w.pull = queue:invoices"));
        try (JMSContext asking =
                rig.client("embedded:" + shop, "config=" + config).context()) {
            asking.createProducer().setJMSReplyTo(Rig.INVOICES).send(ORDERS, "question");

            try (JMSContext answering = rig.client("embedded:" + warehouse, "listen=127.0.0.1:" + port)
                    .context()) {
                answering
                        .createProducer()
                        .send(next(answering.createConsumer(ORDERS)).getJMSReplyTo(), "answer");

                assertThat(take(asking.createConsumer(Rig.INVOICES), 1)).containsExactly("answer");
            }
        }
    }

    @Test
    void aChainMayComeBackToABrokerUnderAnotherName() throws Exception {
        Site middle = new Site(rig).start();
        Site first = new Site(rig)
                .start(
                        "bridge.m.url = " + middle.url(),
                        "bridge.m.push = queue:orders",
                        "bridge.m.pull = queue:orders -> invoices");

        first.client().given(ORDERS, "a", "b");

        assertThat(take(first.client().context().createConsumer(Rig.INVOICES), 2))
                .containsExactly("a", "b");
    }

    @Test
    void aBridgeToItselfAndTwoCopiesOfOneBrokerAreFoundOut() throws Exception {
        Site hub = new Site(rig).start();
        Site spoke = new Site(rig).start("bridge.hub.url = " + hub.url(), "bridge.hub.pull = queue:orders");
        spoke.awaitRoutesUp();

        Site copy = new Site(rig)
                .restored(spoke.backUp())
                .start("bridge.hub.url = " + hub.url(), "bridge.hub.pull = queue:orders");
        spoke.awaitError("Another connection has claimed the route");

        copy.without("bridge.").start("bridge.me.url = " + copy.url(), "bridge.me.push = queue:orders");
        copy.awaitError("this very broker");
    }

    /** A copy too many would have to be in a subscription, so it is seen once all of them are empty. */
    private static void assertEachHearsAllOnce(List<Site> sites) {
        List<JMSConsumer> subscribers = sites.stream()
                .map(site -> site.client().context().createConsumer(PRICES))
                .toList();
        List<String> published = sites.stream().map(Site::url).toList();

        sites.forEach(site -> site.client().given(PRICES, site.url()));

        for (JMSConsumer subscriber : subscribers) {
            assertThat(take(subscriber, sites.size())).containsExactlyInAnyOrderElementsOf(published);
        }
        for (int round = 0; round < sites.size(); round++) {
            sites.forEach(site -> site.awaitDepth(0));
        }
        subscribers.forEach(JMSConsumer::close);
    }
}

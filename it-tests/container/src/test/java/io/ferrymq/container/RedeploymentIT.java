package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.DeclaredBean.onTopic;
import static io.ferrymq.container.app.Patience.await;
import static io.ferrymq.container.app.Post.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.container.desk.Desk;
import io.ferrymq.container.relays.BundledRelay;
import io.ferrymq.container.relays.FailingRelay;
import io.ferrymq.container.relays.Relay;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.server.Suite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Beans and adapters that come and go. */
@ArquillianTest
class RedeploymentIT extends DeskFixture {

    @Test
    void ferryReachesTheServerOnlyThroughItsArchive() {
        for (String name : List.of("ra.FerryResourceAdapter", "jms.FerryConnectionFactory", "broker.Broker")) {
            assertThatThrownBy(() -> Class.forName("io.ferrymq." + name)).isInstanceOf(ClassNotFoundException.class);
        }
    }

    @Test
    void durableBeanMissesNothingWhileItOrTheAdapterIsUndeployed() {
        Archive<?> beans = relay(
                onTopic("durable").with("subscriptionDurability", "Durable").with("maxSessions", 1));
        whileDeployed(beans, () -> {
            desk.publish("durable", List.of("before"));
            awaitRelayed("durable", 1);
        });

        desk.publish("durable", List.of("without bean"));
        redeployAdapter();
        desk.publish("durable", List.of("with new adapter"));

        whileDeployed(
                beans,
                () -> assertThat(awaitRelayed("durable", 3))
                        .containsExactly("before#1", "without bean#1", "with new adapter#1"));
    }

    @Test
    void nonDurableBeanMissesWhatIsPublishedWhileItIsUndeployed() {
        Archive<?> beans =
                relay(onTopic("fleeting").with("subscriptionName", "named").with("maxSessions", 1));
        whileDeployed(beans, () -> {});
        desk.publish("fleeting", List.of("missed"));

        whileDeployed(beans, () -> {
            desk.publish("fleeting", List.of("seen"));
            assertThat(awaitRelayed("fleeting", 1)).containsExactly("seen#1");
        });
    }

    @Test
    void redeployingABeanUnderLoadLosesAndRepeatsNothing() {
        redeployUnderLoad("load", 10);
    }

    @Test
    void redeployingABeanUnderLoadCostsNoMessageItsLastAttempt() {
        redeployUnderLoad("lastAttempts", 1);
    }

    @Test
    void redeployingTheAdapterInTheMiddleOfABacklogLosesAndRepeatsNothing() {
        Archive<?> beans = relay(onQueue("backlog").with("maxSessions", 4));
        List<String> sent = new ArrayList<>();
        // The bean may be fast enough to finish a backlog before it is undeployed.
        while (desk.texts("backlog").isEmpty()) {
            int before = sent.size();
            sendMore(sent, "backlog", Math.max(1000, before));
            whileDeployed(beans, () -> awaitRelayed("backlog", before + 1));
        }

        redeployAdapter();

        whileDeployed(beans, () -> awaitRelayed("backlog", sent.size()));
        assertRelayedOnce("backlog", sent);
    }

    @Test
    void attemptsStayCountedAcrossARedeploymentOfTheAdapter() {
        DeclaredBean failing = onQueue("counted").of(FailingRelay.class).with("maxDeliveryAttempts", 3);
        Archive<?> beans = Archives.ejbJar("counted", failing.with("redeliveryDelay", 4000));
        desk.send("counted", List.of("poison"));
        whileDeployed(beans, () -> awaitRelayed("counted", 1));
        assertThat(desk.texts("DLQ.counted")).isEmpty();

        redeployAdapter();

        whileDeployed(
                Archives.ejbJar("counted", failing.with("redeliveryDelay", 0)),
                () -> await().until(() -> desk.texts("DLQ.counted").equals(List.of("poison"))));
        assertThat(desk.texts(Relay.outputOf("counted"))).containsExactly("poison#1", "poison#2", "poison#3");
    }

    @Test
    @Tag(Names.EMBEDDED_BROKER)
    void undeployingTheAdapterLeavesNoThreadNoFileLockAndNoSystemProperty() throws IOException {
        desk.send("traces", numbered(20));
        whileDeployed(relay(onQueue("traces")), () -> awaitRelayed("traces", 20));
        assertThat(desk.traces())
                .anyMatch(trace -> trace.startsWith("thread"))
                .anyMatch(trace -> trace.startsWith("property"));
        assertThat(OtherProcess.canLock(Suite.dataDirectory(Names.ADAPTER))).isFalse();

        server.undeployAdapter();
        try {
            assertThat(desk.traces()).isEmpty();
            assertThat(OtherProcess.canLock(Suite.dataDirectory(Names.ADAPTER))).isTrue();
        } finally {
            deployAdapter();
        }
    }

    @Test
    void adapterInsideAnEarDeliversKeepsItsDataAndLeavesNothing() {
        EnterpriseArchive ear = Archives.earWithAdapter("bundled");
        Desk inside = new Desk(server.address().resolve("/bundled/"), BundledRelay.FACTORY);
        server.undeployAdapter();
        try {
            for (List<String> expected : List.of(List.of("order#1"), List.of("order#1", "order#1"))) {
                server.deployWithOwnAdapter(ear, Suite.adapterProperties("bundled"));
                try {
                    inside.send("bundled", List.of("order"));
                    await().until(() -> inside.texts(Relay.outputOf("bundled")), expected::equals);
                } finally {
                    server.undeploy(ear);
                }
                assertThat(desk.traces()).isEmpty();
            }
        } finally {
            deployAdapter();
        }
    }

    @Test
    @Tag(Names.EMBEDDED_BROKER)
    void adapterInsideAnEarRunsItsOwnBrokerBesideOneDeployedAlone() {
        EnterpriseArchive ear = Archives.earWithAdapter("beside");
        Desk inside = new Desk(server.address().resolve("/beside/"), BundledRelay.FACTORY);
        server.deployWithOwnAdapter(ear, Suite.adapterProperties("beside"));
        try {
            desk.send("bundled", List.of("outside"));
            inside.send("bundled", List.of("inside"));
            await().until(() -> inside.texts(Relay.outputOf("bundled")), List.of("inside#1")::equals);
        } finally {
            server.undeploy(ear);
        }
        assertThat(desk.texts("bundled")).containsExactly("outside");
    }

    private void redeployUnderLoad(String queue, int attempts) {
        Archive<?> beans = relay(onQueue(queue).with("maxSessions", 8).with("maxDeliveryAttempts", attempts));
        AtomicBoolean sending = new AtomicBoolean(true);
        CompletableFuture<List<String>> load = CompletableFuture.supplyAsync(() -> sendWhile(sending, queue));
        try {
            for (int round = 0; round < 3; round++) {
                int before = desk.texts(Relay.outputOf(queue)).size();
                whileDeployed(beans, () -> awaitRelayed(queue, before + 50));
            }
        } finally {
            sending.set(false);
        }

        List<String> sent = load.join();
        assertThat(desk.texts("DLQ." + queue)).isEmpty();
        whileDeployed(beans, () -> awaitRelayed(queue, sent.size()));
        assertRelayedOnce(queue, sent);
    }
}

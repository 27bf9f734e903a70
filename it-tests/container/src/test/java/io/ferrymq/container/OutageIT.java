package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.app.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import io.ferrymq.container.relays.Relay;
import io.ferrymq.container.relays.StoringRelay;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.server.ServerLog;
import io.ferrymq.container.server.Suite;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.faults.FaultyProxy;
import jakarta.jms.MessageListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Beans, pools and adapters whose remote broker is killed. */
@ArquillianTest
@Tag(Names.REMOTE_BROKER)
class OutageIT extends DeskFixture {
    private static final int KILLS = 3;

    /** A pool that loses a connection now and then shows it only after many. */
    private static final int POOL_KILLS = 20;
    /** Far less than the minute for which a connection waits for its broker, and than a server waits for an adapter. */
    private static final Duration PROMPTLY = Duration.ofSeconds(15);

    private final BrokerProcess broker = Suite.remoteBroker();
    private boolean down;

    @AfterEach
    void restoreBroker() {
        if (down) {
            startBroker();
        }
    }

    @Test
    void killingTheBrokerUnderLoadLosesAndRepeatsNothingInOnePhaseOrTwo() {
        Archive<?> beans = Archives.war("killed", busy("onePhase", Relay.class), busy("twoPhases", StoringRelay.class));
        List<String> queues = List.of("onePhase", "twoPhases");
        whileDeployed(beans, () -> {
            AtomicBoolean sending = new AtomicBoolean(true);
            List<CompletableFuture<List<String>>> loads =
                    queues.stream().map(queue -> startSending(sending, queue)).toList();
            try {
                for (int kill = 0; kill < KILLS; kill++) {
                    queues.forEach(this::awaitProgress);
                    killBroker();
                    startBroker();
                }
            } finally {
                sending.set(false);
            }
            for (int i = 0; i < queues.size(); i++) {
                awaitRelayed(queues.get(i), loads.get(i).join().size());
                assertRelayedOnce(queues.get(i), loads.get(i).join());
            }
            List<String> stored = loads.get(1).join();
            assertEachOnce(await().until(() -> desk.rows("twoPhases"), rows -> rows.size() >= stored.size()), stored);
        });
    }

    @Test
    void adapterAndBeansDeployWithoutTheirBrokerSaySoOnceAndNeverEmbedAnother() throws IOException {
        desk.send("early", List.of("before"));
        Archive<?> beans = Archives.war("early", busy("early", Relay.class), busy("earlyToo", Relay.class));
        try (FaultyProxy proxy = new FaultyProxy(broker.port());
                ServerLog log = server.watchLog()) {
            server.undeployAdapter();
            killBroker();
            server.deployAdapter(Suite.remoteProperties(proxy.url() + "?connectTimeout=0"));
            whileDeployed(beans, () -> {
                int attempts = proxy.attempts();
                await().until(() -> proxy.attempts() >= attempts + 4);
                assertThatThrownBy(() -> desk.send("early", List.of("refused")))
                        .hasMessageContaining("Cannot connect to");
                assertThat(desk.traces()).noneMatch(trace -> trace.startsWith("property"));

                startBroker();

                assertEachOnce(awaitRelayed("early", 1), List.of("before"));
                assertThat(log.fromFerry(Level.WARNING))
                        .singleElement()
                        .asString()
                        .contains(proxy.url());
                assertThat(log.fromFerry(Level.INFO)).containsOnlyOnce("Connected to " + proxy.url() + " again.");
            });
        } finally {
            redeployAdapter();
        }
    }

    @Test
    void afterOutagesLongerThanTheReconnectTimeoutBeansResumeAndTheWholePoolIsUsable() {
        List<String> sent = new ArrayList<>();
        try (ServerLog log = server.watchLog()) {
            redeployAdapter(Suite.remoteProperties(broker.url() + "?reconnectTimeout=100&connectTimeout=0"));
            whileDeployed(Archives.war("patient", busy("patient", Relay.class)), () -> {
                for (int kill = 0; kill < POOL_KILLS; kill++) {
                    desk.sendThroughTheWholePool("pool");
                    awaitResumption(sent, "patient");
                    sendMore(sent, "patient", kill < KILLS ? 300 : 1);
                    outlastConnections();
                }
                desk.sendThroughTheWholePool("pool");
                sendMore(sent, "patient", 1);
                awaitRelayed("patient", sent.size());
                assertRelayedOnce("patient", sent);
                assertThat(desk.texts("pool")).hasSize((POOL_KILLS + 1) * Names.POOL_SIZE);
                // A transaction that an outage catches half-way is reported by itself.
                assertThat(log.fromFerry(Level.WARNING))
                        .filteredOn(warning -> !warning.startsWith("Rolled back the XA branch"))
                        .as("one for each outage")
                        .hasSize(POOL_KILLS);
            });
        } finally {
            redeployAdapter();
        }
    }

    @Test
    void busyBeanAndItsAdapterUndeployPromptlyWhileTheBrokerIsDown() {
        Archive<?> beans = Archives.war("leaving", busy("leaving", Relay.class));
        List<String> sent = new ArrayList<>();
        sendMore(sent, "leaving", 1500);
        server.deploy(beans);
        try {
            awaitRelayed("leaving", 1);
            killBroker();
        } finally {
            assertTimeout(PROMPTLY, () -> server.undeploy(beans));
        }
        try {
            assertTimeout(PROMPTLY, server::undeployAdapter);
            await().untilAsserted(() -> assertThat(desk.traces()).isEmpty());
        } finally {
            deployAdapter();
        }

        startBroker();
        whileDeployed(beans, () -> awaitRelayed("leaving", sent.size()));
        assertRelayedOnce("leaving", sent);
    }

    private static DeclaredBean busy(String queue, Class<? extends MessageListener> type) {
        return onQueue(queue).of(type).with("maxSessions", 4).with("redeliveryDelay", 0);
    }

    private CompletableFuture<List<String>> startSending(AtomicBoolean sending, String queue) {
        return CompletableFuture.supplyAsync(() -> sendWhile(sending, queue), task -> new Thread(task).start());
    }

    private void awaitProgress(String queue) {
        awaitRelayed(queue, desk.texts(Relay.outputOf(queue)).size() + 50);
    }

    private void awaitResumption(List<String> sent, String queue) {
        int relayed = desk.texts(Relay.outputOf(queue)).size();
        sendMore(sent, queue, 1);
        awaitRelayed(queue, relayed + 1);
    }

    /** Keeps the broker away until every connection has given up, and its threads have ended. */
    private void outlastConnections() {
        killBroker();
        await().until(desk::traces, traces -> traces.stream().noneMatch(trace -> trace.contains("ferry-connection")));
        startBroker();
    }

    private void killBroker() {
        down = true;
        broker.kill();
    }

    private void startBroker() {
        try {
            broker.start();
            down = false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

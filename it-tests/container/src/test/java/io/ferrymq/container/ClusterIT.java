package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.app.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.relays.HesitantRelay;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.server.Suite;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.faults.ClusterProcesses;
import io.ferrymq.faults.NodeProcess;
import io.ferrymq.faults.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIf;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Beans on a replicated broker, whose leader dies. */
@ArquillianTest
@Tag(Names.REMOTE_BROKER)
@EnabledIfSystemProperty(named = "cluster.faults", matches = ".*")
@DisabledIf("io.ferrymq.container.server.Suite#isManaged")
class ClusterIT extends DeskFixture {
    private static final String QUEUE = "replicated";

    private ClusterProcesses cluster;
    private Path folder;

    @BeforeEach
    void startCluster() throws IOException {
        folder = Files.createTempDirectory(Files.createDirectories(Suite.path("clusters")), "");
        cluster = ClusterProcesses.onLoopback(folder);
        cluster.start().awaitLeader();
        redeployAdapter(Map.of("url", cluster.url()));
    }

    @AfterEach
    void stopCluster() {
        redeployAdapter();
        cluster.close();
    }

    @Test
    void aTransactionThatWasPreparedUnderTheOldLeaderCommitsUnderTheNewOne() {
        Path signal = folder.resolve("go-on");
        whileDeployed(Archives.ejbJar(QUEUE, onQueue(QUEUE).of(HesitantRelay.class)), unchecked(() -> {
            desk.send(QUEUE, List.of(signal.toString()));
            await().until(() -> branches().contains("PREPARED"));
            cluster.awaitLeader().process().kill();
            Files.createFile(signal);

            assertThat(awaitRelayed(QUEUE, 1)).containsExactly(signal + "#1");
            assertThat(branches()).doesNotContain("PREPARED");
        }));
    }

    /** A process that is killed closes its sockets, while a machine that dies only falls silent. */
    @Test
    void beansResumeAfterTheLeaderIsKilledAndAfterItFallsSilent() {
        whileDeployed(relay(onQueue(QUEUE)), unchecked(() -> {
            List<String> sent = new ArrayList<>();
            sendMore(sent, QUEUE, 50);
            NodeProcess first = cluster.awaitLeader();
            first.process().kill();
            awaitResumption("killed", sent);

            first.process().start();
            await().until(() -> first.statusOf("/health") == 200);
            cluster.awaitLeader().process().freeze();
            awaitResumption("fell silent", sent);
            assertRelayedOnce(QUEUE, sent);
        }));
    }

    private void awaitResumption(String how, List<String> sent) {
        long start = System.nanoTime();
        sendMore(sent, QUEUE, 50);
        awaitRelayed(QUEUE, sent.size());
        System.out.println("The leader " + how + ", and all was sent and relayed after "
                + Duration.ofNanos(System.nanoTime() - start).toMillis() + " ms.");
    }

    private String branches() throws IOException {
        return Programs.run(BrokerProcess.command("tx", "--json", "--url", cluster.url()));
    }

    private interface Steps {
        void run() throws IOException;
    }

    private static Runnable unchecked(Steps steps) {
        return () -> {
            try {
                steps.run();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}

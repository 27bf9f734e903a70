package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.app.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.relays.Mover;
import io.ferrymq.container.relays.MoverServlet;
import io.ferrymq.container.relays.Relay;
import io.ferrymq.container.relays.StoringRelay;
import io.ferrymq.container.server.ManagedServer;
import io.ferrymq.container.server.Postgres;
import io.ferrymq.container.server.Tripwire.Step;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/**
 * Each transaction moves a message to another queue and inserts a row. Six are under way when the server is killed: at
 * each {@link Step}, one of a message-driven bean, which has Ferry first, and one of a session bean, which has the
 * database first. Whichever way a server goes through its resources, each of the two is thus left in doubt.
 */
@ArquillianTest
@EnabledIf("io.ferrymq.container.server.Suite#isManaged")
@Order(Integer.MAX_VALUE) // A server may come back with its recovery hastened, which would race with other tests.
class CrashRecoveryIT extends DeskFixture {
    private static final Duration RECOVERY_LIMIT = Duration.ofMinutes(3);
    private static final String IN_DOUBT = "SELECT gid FROM pg_prepared_xacts";

    private final Postgres database = Postgres.shared();

    /** How many copies of a queue's one message are in it, in its output, and in the table. */
    private record Copies(int waiting, int moved, int rows) {
        static final Copies UNDONE = new Copies(1, 0, 0);
        static final Copies DONE = new Copies(0, 1, 1);
        static final Copies IN_DOUBT_IN_THE_DATABASE = new Copies(0, 1, 0);
        static final Copies IN_DOUBT_IN_FERRY = new Copies(0, 0, 1);
    }

    @Test
    void queueAndTableAgreeAfterAKillAfterPrepareAndBetweenTheCommits() {
        Archive<?> beans = Archives.war(
                        "crash",
                        Stream.of(Step.values())
                                .map(step -> onQueue(pushed(step)).of(StoringRelay.class))
                                .toArray(DeclaredBean[]::new))
                .addClasses(Mover.class, MoverServlet.class);
        ((ManagedServer) server).forgetPastResources();
        whileDeployed(beans, () -> {
            Stream.of(Step.values()).forEach(this::stopTwoTransactionsAt);
            assertThat(database.query(IN_DOUBT)).hasSize(4);
            assertThat(bothAt(Step.DECIDED)).contains(Copies.IN_DOUBT_IN_THE_DATABASE);
            assertThat(bothAt(Step.COMMITTED)).contains(Copies.IN_DOUBT_IN_FERRY);

            ((ManagedServer) server).killAndRestart();

            await().atMost(RECOVERY_LIMIT).pollInterval(Duration.ofMillis(500)).untilAsserted(() -> {
                assertThat(database.query(IN_DOUBT)).isEmpty();
                // The message-driven bean gets its message again. Nobody calls the session bean again.
                assertThat(bothAt(Step.PREPARED)).containsExactly(Copies.DONE, Copies.UNDONE);
                assertThat(bothAt(Step.DECIDED)).containsOnly(Copies.DONE);
                assertThat(bothAt(Step.COMMITTED)).containsOnly(Copies.DONE);
            });
        });
    }

    private void stopTwoTransactionsAt(Step step) {
        CompletableFuture<Void> stopped = CompletableFuture.allOf(
                database.tripwire().stopAt(step, pushed(step)),
                database.tripwire().stopAt(step, pulled(step)));
        desk.send(pushed(step), List.of(pushed(step)));
        desk.send(pulled(step), List.of(pulled(step)));
        CompletableFuture<?> call = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .sendAsync(
                        HttpRequest.newBuilder(server.address().resolve("/crash/" + pulled(step)))
                                .POST(HttpRequest.BodyPublishers.noBody())
                                .build(),
                        HttpResponse.BodyHandlers.discarding());
        await().failFast("The session bean has returned.", call::isDone).until(stopped::isDone);
    }

    private List<Copies> bothAt(Step step) {
        return Stream.of(pushed(step), pulled(step))
                .map(queue -> new Copies(
                        desk.texts(queue).size(),
                        desk.texts(Relay.outputOf(queue)).size(),
                        database.query("SELECT id FROM entry WHERE list = '" + queue + "'")
                                .size()))
                .toList();
    }

    private static String pushed(Step step) {
        return "pushed" + step;
    }

    private static String pulled(Step step) {
        return "pulled" + step;
    }
}

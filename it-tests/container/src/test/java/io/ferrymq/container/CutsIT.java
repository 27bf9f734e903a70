package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.app.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.clerks.Clerk;
import io.ferrymq.container.clerks.Ending;
import io.ferrymq.container.clerks.Veto;
import io.ferrymq.container.relays.AskingRelay;
import io.ferrymq.container.relays.CutClerk;
import io.ferrymq.container.relays.Relay;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.server.Suite;
import io.ferrymq.faults.CommandCode;
import io.ferrymq.faults.FaultyProxy;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A bean's connection is cut during each XA call: before the broker has the request, and before its reply is back. */
@ArquillianTest
@Tag(Names.REMOTE_BROKER)
class CutsIT extends DeskFixture {
    private static final String OUTPUT = Clerk.outputOf(CutClerk.QUEUE);
    private static final String GIVING_UP = "?reconnectTimeout=0&connectTimeout=0";

    private FaultyProxy proxy;

    @BeforeEach
    void startProxy() throws IOException {
        proxy = new FaultyProxy(Suite.remoteBroker().port());
    }

    @AfterEach
    void removeProxy() throws IOException {
        redeployAdapter();
        proxy.close();
    }

    /** These two calls never leave the server, so the cut falls between them. */
    @Test
    void betweenStartAndEnd() {
        throughProxy("", Archives.ejbJar("asking", inOrder("asking").of(AskingRelay.class)), () -> {
            desk.send("asking", List.of("order", "last"));
            await().until(() -> !desk.texts(AskingRelay.QUESTIONS).isEmpty());
            proxy.cut();
            desk.send(AskingRelay.ANSWERS, List.of("Yes."));

            assertEachOnce(awaitLast(Relay.outputOf("asking"), 0), List.of("order", "last"));
            assertThat(desk.texts(AskingRelay.QUESTIONS)).hasSize(3);
        });
    }

    @Test
    void duringACommitInOnePhase() {
        throughProxy("", relay(inOrder("cutRelay")), () -> {
            for (var cut : cuts()) {
                assertHandledOnce("cutRelay", Relay.outputOf("cutRelay"), "order", cut.apply(CommandCode.COMMIT));
            }
        });
    }

    @Test
    void duringPrepareCommitAndTheRollbackOfAnActiveAndOfAPreparedBranch() {
        throughProxy("", clerk(), () -> {
            for (var cut : cuts()) {
                assertClerkedOnce(Ending.COMMIT, cut.apply(CommandCode.PREPARE));
                assertClerkedOnce(Ending.COMMIT, cut.apply(CommandCode.FINISH));
                assertClerkedOnce(Ending.ROLLBACK_ONLY, cut.apply(CommandCode.ROLLBACK));
                assertClerkedOnce(Ending.VETO, cut.apply(CommandCode.FINISH));
            }
        });
    }

    /** The manager orders a rollback that cannot reach the broker, and does not repeat it. */
    @Test
    void forLongDuringPrepare() {
        throughProxy(GIVING_UP, clerk(), () -> {
            int before = desk.texts(OUTPUT).size();

            commitIntoAnOutage(proxy.cutBeforeReplyTo(CommandCode.PREPARE));

            assertClerkCarriesOn(before);
        });
    }

    /** Some managers repeat the commit, and others leave it to recovery. */
    @Test
    void forLongDuringCommit() {
        throughProxy(GIVING_UP, clerk(), () -> {
            int before = desk.texts(OUTPUT).size();

            commitIntoAnOutage(proxy.cutBefore(CommandCode.FINISH));
            server.recoverTransactions();

            assertClerkCarriesOn(before);
        });
    }

    @Test
    void forLongDuringCommitAndThenDuringRecovery() {
        throughProxy(GIVING_UP, clerk(), () -> {
            int before = desk.texts(OUTPUT).size();
            commitIntoAnOutage(proxy.cutBefore(CommandCode.FINISH));
            assertThat(desk.texts(OUTPUT)).hasSize(before);

            for (var cut : cuts()) {
                CompletableFuture<Void> made = cut.apply(CommandCode.RECOVER);
                server.recoverTransactions();
                assertThat(made).isDone();
            }
            server.recoverTransactions();

            assertClerkCarriesOn(before);
        });
    }

    /** Returns when the broker is back, after the server has tried for it in vain. */
    private void commitIntoAnOutage(CompletableFuture<Void> cut) {
        CompletableFuture<Integer> attemptsAtCut = cut.thenRun(proxy::refuse).thenApply(done -> proxy.attempts());
        desk.send(CutClerk.QUEUE, List.of(Ending.COMMIT.name()));
        await().until(() -> attemptsAtCut.isDone() && proxy.attempts() >= attemptsAtCut.join() + 2);
        proxy.admit();
    }

    private void assertClerkCarriesOn(int before) {
        desk.send(CutClerk.QUEUE, List.of(Clerk.LAST));
        assertEachOnce(awaitLast(OUTPUT, before), List.of(Ending.COMMIT.name(), Clerk.LAST));
        assertRowsMatchSends();
    }

    private List<Function<CommandCode, CompletableFuture<Void>>> cuts() {
        return List.of(proxy::cutBefore, proxy::cutBeforeReplyTo);
    }

    private static DeclaredBean inOrder(String queue) {
        return onQueue(queue).with("maxSessions", 1).with("redeliveryDelay", 0);
    }

    private static Archive<?> clerk() {
        return Archives.withCdi(Archives.war("cut").addClasses(CutClerk.class, Clerk.class, Ending.class, Veto.class));
    }

    private void throughProxy(String settings, Archive<?> beans, Runnable steps) {
        redeployAdapter(Suite.remoteProperties(proxy.url() + settings));
        whileDeployed(beans, steps);
    }

    private void assertClerkedOnce(Ending ending, CompletableFuture<Void> cut) {
        assertHandledOnce(CutClerk.QUEUE, OUTPUT, ending.name(), cut);
        assertRowsMatchSends();
    }

    private void assertRowsMatchSends() {
        List<String> sends = desk.texts(OUTPUT);
        await().untilAsserted(() -> assertThat(desk.rows(CutClerk.QUEUE)).isEqualTo(sends));
    }

    /** The bean keeps its queue's order, so it is finished with a message once it has handled the next. */
    private void assertHandledOnce(String queue, String output, String text, CompletableFuture<Void> cut) {
        int before = desk.texts(output).size();
        desk.send(queue, List.of(text));
        await().until(cut::isDone);
        desk.send(queue, List.of(Clerk.LAST));

        assertEachOnce(awaitLast(output, before), List.of(text, Clerk.LAST));
        assertThat(desk.texts(queue)).isEmpty();
    }

    private List<String> awaitLast(String output, int before) {
        return await().until(
                        () -> since(before, desk.texts(output)),
                        labels -> labels.stream().anyMatch(label -> label.startsWith(Clerk.LAST)));
    }

    private static List<String> since(int index, List<String> labels) {
        return labels.subList(index, labels.size());
    }
}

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

    private List<Function<CommandCode, CompletableFuture<Void>>> cuts() {
        return List.of(proxy::cutBefore, proxy::cutBeforeReplyTo);
    }

    private static DeclaredBean inOrder(String queue) {
        return onQueue(queue).with("maxSessions", 1).with("redeliveryDelay", 0);
    }

    private static Archive<?> clerk() {
        return Archives.war("cut").addClasses(CutClerk.class, Clerk.class, Ending.class, Veto.class);
    }

    private void throughProxy(String settings, Archive<?> beans, Runnable steps) {
        redeployAdapter(Suite.remoteProperties(proxy.url() + settings));
        whileDeployed(beans, steps);
    }

    private void assertClerkedOnce(Ending ending, CompletableFuture<Void> cut) {
        assertHandledOnce(CutClerk.QUEUE, Clerk.outputOf(CutClerk.QUEUE), ending.name(), cut);
        assertRowsMatchSends();
    }

    private void assertRowsMatchSends() {
        List<String> sends = desk.texts(Clerk.outputOf(CutClerk.QUEUE));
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

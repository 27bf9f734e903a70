package io.ferrymq.behaviour.forwarding;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.forwarding.Way.Direction;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.faults.CommandCode;
import jakarta.jms.JMSContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of the batches that are on their way when a link breaks, or when a broker is restored or replaced. */
class OutagesTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @ParameterizedTest
    @EnumSource
    void aCutAtEveryCommandLosesAndDoublesNothingAndCountsNoAttempt(Direction direction) throws Exception {
        Way way = new Way(rig, direction);
        way.source.start("queue.#.maxDeliveryAttempts = 1").client().given(ORDERS, "a", "b");
        List<CompletableFuture<Void>> cuts = direction == Direction.PUSH
                ? List.of(
                        way.proxy.cutBeforeReplyTo(CommandCode.CLAIM_TARGET),
                        way.proxy.cutBefore(CommandCode.APPEND),
                        way.proxy.cutBeforeReplyTo(CommandCode.APPEND))
                : List.of(
                        way.proxy.cutBeforeReplyTo(CommandCode.RESOLVE),
                        way.proxy.cutBeforeReplyTo(CommandCode.START_RUN),
                        way.proxy.cutBefore(CommandCode.SETTLE));

        way.bridge("queue:orders");

        cuts.forEach(cut -> resultOf(cut));
        way.source.awaitDepth(0);
        assertThat(way.target.depth()).isEqualTo(2);
        assertThat(Texts.takeCounted(way.target.client().context().createConsumer(ORDERS), 2))
                .containsExactly("a#1", "b#1");
    }

    @ParameterizedTest
    @EnumSource
    void aBatchInDoubtOutlastsRestartsAndASalvageAndIsNoBusinessOfATransactionManager(Direction direction)
            throws Exception {
        Way way = new Way(rig, direction).bridge("queue:orders");
        way.strandAfterArrival("a");

        way.source.salvaged().start();
        way.target.salvaged().start();

        assertThat(way.source.inDoubt())
                .singleElement()
                .satisfies(batch -> assertThat(batch.destinations()).containsExactly("queue orders", "bridge b"));
        assertThat(way.source.client().preparedBranches()).isEmpty();
        assertThat(way.source.operator().overview().preparedBranches()).isZero();
        assertThat(way.source.client().contentOf(ORDERS)).isEmpty();
        way.proxy.admit();
        way.source.awaitDepth(0);
        assertThat(way.target.client().contentOf(ORDERS)).containsExactly("a");
    }

    @ParameterizedTest
    @EnumSource
    void aRestoredSourceSettlesTheBatchThatItsBackupHeld(Direction direction) throws Exception {
        Way way = new Way(rig, direction).bridge("queue:orders");
        way.strandAfterArrival("a");

        way.source.restored(way.source.backUp()).start().client().given(ORDERS, "b");
        way.proxy.admit();

        way.source.awaitDepth(0);
        assertThat(way.target.client().contentOf(ORDERS)).containsExactly("a", "b");
    }

    @ParameterizedTest
    @EnumSource
    void aTargetThatIsRestoredFromBeforeABatchGetsItAgain(Direction direction) throws Exception {
        Way way = new Way(rig, direction).bridge("queue:orders");
        way.source.client().given(ORDERS, "a");
        way.source.awaitDepth(0);
        Path backup = way.target.backUp();
        way.strandAfterArrival("b");

        way.target.restored(backup).start();
        way.proxy.admit();

        way.source.awaitDepth(0);
        assertThat(way.target.client().contentOf(ORDERS)).containsExactly("a", "b");
    }

    @Test
    void anEmptyTargetGetsWhatWasInDoubtAndAnEmptySourceIsNotTakenForTheOld() throws Exception {
        Way way = new Way(rig, Direction.PUSH).bridge("queue:orders");
        way.strandAfterArrival("a");

        way.target.wiped().start();
        way.proxy.admit();
        way.source.awaitDepth(0);
        way.source.wiped().start().client().given(ORDERS, "b");

        way.source.awaitDepth(0);
        assertThat(way.target.client().contentOf(ORDERS)).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOperatorEndsTheBatchOfARouteThatHasBeenRemoved(boolean commit) throws Exception {
        Way way = new Way(rig, Direction.PUSH).bridge("queue:orders");
        way.strandBeforeArrival("a");
        way.source.without("bridge.").start("queue.#.maxDeliveryAttempts = 1");

        way.source.operator().decide(way.source.inDoubt().get(0).xid(), commit);

        assertThat(way.source.inDoubt()).isEmpty();
        assertThat(way.source.client().contentOf(ORDERS)).isEqualTo(commit ? List.of() : List.of("a"));
    }

    @ParameterizedTest
    @EnumSource
    void aCleanStopInMidFlowLeavesNothingInDoubt(Direction direction) throws Exception {
        Way way = new Way(rig, direction);
        try (JMSContext sender = way.source.client().context(JMSContext.SESSION_TRANSACTED)) {
            Texts.send(sender.createProducer(), ORDERS, Texts.numbered(5000, 2000));
            sender.commit();
        }
        way.bridge("queue:orders");
        eventually(() -> assertThat(way.target.depth()).isPositive());

        way.near.without("bridge.").start();

        assertThat(way.source.inDoubt()).isEmpty();
        assertThat(way.source.depth() + way.target.depth()).isEqualTo(5000);
    }

    @ParameterizedTest
    @EnumSource
    void batchesLeaveWithoutWaitingForAnswersUntilTheWindowIsFull(Direction direction) throws Exception {
        Way way = new Way(rig, direction).bridge("queue:orders");
        way.near.awaitRoutesUp();
        way.proxy.goSilent();

        // The fifth fills the first window.
        for (int sent = 1; sent <= 7; sent++) {
            way.source.client().given(ORDERS, Texts.padded(Integer.toString(sent), 120_000));
            long leaving = Math.min(sent, 5);
            eventually(() ->
                    assertThat(way.source.operator().overview().inFlight()).isEqualTo(leaving));
        }

        way.proxy.cut();
        way.source.awaitDepth(0);
        assertThat(way.target.depth()).isEqualTo(7);
    }

    @Test
    void aPullTakesOverAtOnceFromAConnectionThatTheSourceStillHas() throws Exception {
        Way way = new Way(rig, Direction.PULL).bridge("queue:orders");
        way.near.awaitRoutesUp();
        way.proxy.goSilent();
        way.source.client().given(ORDERS, "a", "b");
        long start = System.nanoTime();

        way.near.start();
        way.source.client().given(ORDERS, "c");

        way.source.awaitDepth(0);
        assertThat(Duration.ofNanos(System.nanoTime() - start))
                .as("less than the heartbeats would take")
                .isLessThan(Duration.ofSeconds(15));
        assertThat(way.target.client().contentOf(ORDERS)).containsExactly("a", "b", "c");
    }
}

package io.ferrymq.broker.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Health;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.admin.Traffic;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.store.Room;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** What operators see as time passes and the disk ails. */
class OperatorTest extends LinkFixture {
    private static final BacklogId ORDERS_ID = BacklogId.queue("orders");
    private static final Job MOVE = Job.move(Selection.of(ORDERS_ID), "invoices");

    @Test
    void aRateCoversTheLastSecondsAndThenFallsToZero() throws BrokerException {
        given(ORDERS, Collections.nCopies(50, "a").toArray(String[]::new));
        assertThat(traffic().inPerSecond()).isBetween(1.0, 10.0);

        scheduler.skip(Duration.ofSeconds(5));
        link.commit(receiptOfNext(feed(ORDERS, ONE_ATTEMPT))).await();
        scheduler.skip(Duration.ofSeconds(5));
        assertThat(traffic().inPerSecond()).isZero();
        assertThat(traffic().outPerSecond()).isBetween(0.02, 0.2);

        scheduler.skip(Duration.ofSeconds(5));
        assertThat(traffic()).isEqualTo(new Traffic(50, 1, 0, 0, 0, 0, 0, 0));
    }

    @Test
    void aFullDiskFailsTheHealthAndRefusesAMoveButNotAPurge() throws BrokerException {
        given(ORDERS, "a");
        store.room = Room.NONE;

        assertThat(operator().health().verdict()).isEqualTo(Health.Verdict.FAILING);
        assertRefused(BrokerException.Reason.LIMIT, () -> operator().run(MOVE, progress -> {}));
        assertThat(contentOf(ORDERS)).containsExactly("a");
        assertThat(operator().run(Job.purge(MOVE.selection()), progress -> {}).changed())
                .isOne();
    }

    @Test
    void aBrokerThatHasStoppedStillGivesItsHealth() throws BrokerException {
        given(ORDERS, "a");
        store.failsAfterAppending = true;

        assertRefused(BrokerException.Reason.OUTCOME_UNKNOWN, () -> operator().pause(ORDERS_ID));

        assertThat(operator().health().verdict()).isEqualTo(Health.Verdict.FAILING);
    }

    @Test
    void aShutdownUnderAReadIsNotTakenForAFailureOfTheDisk() throws IOException, BrokerException {
        given(ORDERS, "a");
        restart();
        store.beforeReading = () -> assertThatNoException().isThrownBy(broker::close);

        assertThatThrownBy(() -> operator().run(MOVE, progress -> {})).hasMessage("Ferry's broker has been shut down.");
        scheduler.close();
        start();
    }

    @Test
    void aBranchThatNobodyFinishesBecomesAWarning() throws BrokerException {
        link.prepare(BranchId.parse("1:01:02"), UnitOfWork.sending(message(ORDERS, "a")))
                .await();
        assertThat(operator().health().findings()).noneMatch(finding -> finding.contains("in doubt"));

        scheduler.skip(Duration.ofMinutes(6));

        assertThat(operator().health().verdict()).isEqualTo(Health.Verdict.WARNING);
        assertThat(operator().health().findings()).anyMatch(finding -> finding.contains("in doubt"));
    }

    @Test
    void jobsThatAreWalkedAwayFromEndByThemselves() throws BrokerException {
        given(ORDERS, "a");
        long first = operator().begin(MOVE).jobId();
        for (int open = 1; open < 100; open++) {
            operator().begin(MOVE);
        }
        assertRefused(BrokerException.Reason.LIMIT, () -> operator().begin(MOVE));

        scheduler.skip(Duration.ofMinutes(3));

        assertRefused(
                BrokerException.Reason.INVALID_DESTINATION, () -> operator().advance(first));
        assertThat(operator().advance(operator().begin(MOVE).jobId()).changed()).isOne();
    }

    private Traffic traffic() throws BrokerException {
        return operator().backlog(ORDERS_ID).traffic();
    }

    private Administration operator() {
        return broker.administer(Permissions.OPEN, "a test");
    }
}

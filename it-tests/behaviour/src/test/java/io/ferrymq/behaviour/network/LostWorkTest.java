package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.browse;
import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.faults.CommandCode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.TransactionRolledBackRuntimeException;
import jakarta.jms.XAJMSContext;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What becomes of receipts and staged messages, which the broker takes back from a connection that it loses. */
class LostWorkTest extends BehindProxy {
    private static final TestXid XID = new TestXid("transfer");

    /** Too large for a transaction to hold back until its commit. */
    private static final String LARGE = "x".repeat(600_000);

    @Test
    void aTransactionThatLostItsReceiptsRollsBackAndTheNextOneWorks() {
        rig.direct().given(ORDERS, "order");
        JMSContext context = client().context(JMSContext.SESSION_TRANSACTED);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        next(consumer);
        send(context, INVOICES, "first try");

        briefOutage();

        assertThatThrownBy(context::commit).isInstanceOf(TransactionRolledBackRuntimeException.class);
        assertThat(takeCounted(consumer, 1)).containsExactly("order#2");
        send(context, INVOICES, "second try");
        context.commit();
        assertThat(rig.direct().contentOf(INVOICES)).containsExactly("second try");
    }

    @Test
    void aTransactionThatLostAStagedMessageCommitsNoneOfTheOthers() {
        JMSContext context = client().context(JMSContext.SESSION_TRANSACTED);
        send(context, ORDERS, "before", LARGE);

        briefOutage();
        send(context, ORDERS, LARGE, "after");

        assertThatThrownBy(context::commit).isInstanceOf(TransactionRolledBackRuntimeException.class);
        assertThat(rig.direct().contentOf(ORDERS)).isEmpty();
    }

    @Test
    void aCommitOfReceiptsThatNeverArrivedRollsBack() {
        JMSContext context = movingOneOrder();
        CompletableFuture<Void> cut = proxy.cutBefore(CommandCode.COMMIT);

        assertThatThrownBy(context::commit).isInstanceOf(TransactionRolledBackRuntimeException.class);

        assertThat(cut).isDone();
        assertContent(List.of("order"), List.of());
    }

    @Test
    void aCommitOfReceiptsWhoseReplyWasLostSucceeds() {
        JMSContext context = movingOneOrder();
        CompletableFuture<Void> cut = proxy.cutBeforeReplyTo(CommandCode.COMMIT);

        context.commit();

        assertThat(cut).isDone();
        assertContent(List.of(), List.of("invoice"));
    }

    @Test
    void anAcknowledgementThatCameTooLateIsRefusedAndTheMessageComesAgain() {
        rig.direct().given(ORDERS, "a");
        JMSContext context = client().context(JMSContext.CLIENT_ACKNOWLEDGE);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        next(consumer);

        briefOutage();

        assertThatThrownBy(context::acknowledge).hasMessageContaining("connection to the broker was lost");
        assertThat(takeCounted(consumer, 1)).containsExactly("a#2");
    }

    @ParameterizedTest
    @EnumSource(names = {"PREPARE", "COMMIT"})
    void aBranchThatLostItsReceiptsIsReportedAsRolledBack(CommandCode command) throws XAException {
        XAResource resource = branchMovingOneOrder();
        CompletableFuture<Void> cut = proxy.cutBefore(command);
        ThrowingCallable call =
                command == CommandCode.PREPARE ? () -> resource.prepare(XID) : () -> resource.commit(XID, true);

        assertThatThrownBy(call).hasFieldOrPropertyWithValue("errorCode", XAException.XA_RBROLLBACK);

        assertThat(cut).isDone();
        assertThat(TestXid.recover(resource)).isEmpty();
        assertContent(List.of("order"), List.of());
    }

    @Test
    void aPreparedBranchKeepsItsReceiptsThroughACut() throws XAException {
        XAResource resource = branchMovingOneOrder();
        CompletableFuture<Void> cut = proxy.cutBeforeReplyTo(CommandCode.PREPARE);

        resource.prepare(XID);
        assertThat(cut).isDone();
        assertContent(List.of(), List.of());

        resource.commit(XID, false);
        assertContent(List.of(), List.of("invoice"));
    }

    @ParameterizedTest
    @EnumSource
    void rollingBackAnUnpreparedBranchNeedsNoBroker(Loss loss) throws XAException {
        XAResource resource = branchMovingOneOrder();
        CompletableFuture<Void> cut = loss.plan(proxy, CommandCode.ROLLBACK).thenRun(proxy::refuse);

        resource.rollback(XID);

        assertThat(cut).isDone();
        assertContent(List.of("order"), List.of());
    }

    @Test
    void aRecoveryScanIsRepeatedAfterACutAndFailsIfTheBrokerStaysAway() throws XAException {
        rig.direct().branchThatSent(XID, ORDERS, "a").prepare(XID);
        XAResource patient = client().xaContext().getXAResource();
        XAResource impatient = client("reconnectTimeout=0").xaContext().getXAResource();

        CompletableFuture<Void> cut = proxy.cutBeforeReplyTo(CommandCode.RECOVER);
        assertThat(TestXid.recover(patient)).containsExactly(XID);
        assertThat(cut).isDone();

        var unused = proxy.cutBefore(CommandCode.RECOVER).thenRun(proxy::refuse);
        assertThatThrownBy(() -> TestXid.recover(impatient))
                .hasFieldOrPropertyWithValue("errorCode", XAException.XAER_RMFAIL);
    }

    private JMSContext movingOneOrder() {
        JMSContext context = client().context(JMSContext.SESSION_TRANSACTED);
        moveOneOrder(context);
        return context;
    }

    private XAResource branchMovingOneOrder() throws XAException {
        XAJMSContext context = client().xaContext();
        return Branches.run(context, XID, () -> moveOneOrder(context));
    }

    private void moveOneOrder(JMSContext context) {
        rig.direct().given(ORDERS, "order");
        try (JMSConsumer consumer = context.createConsumer(ORDERS)) {
            next(consumer);
        }
        send(context, INVOICES, "invoice");
    }

    /** Waits for the orders, since the broker may not have noticed the cut yet. */
    private void assertContent(List<String> orders, List<String> invoices) {
        JMSContext context = rig.direct().context();
        eventually(() -> assertThat(browse(context, ORDERS)).isEqualTo(orders));
        assertThat(drain(context, INVOICES)).isEqualTo(invoices);
    }
}

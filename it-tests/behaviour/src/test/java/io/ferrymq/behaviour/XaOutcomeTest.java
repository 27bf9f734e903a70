package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Refusals.assertCode;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XA_RBROLLBACK;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.TestXid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a branch ends. */
class XaOutcomeTest extends XaBehaviour {
    @Test
    void commitsInOnePhase() throws Exception {
        invoiceAnOrder();
        resource.commit(XID, true);

        assertCommitted();
    }

    @Test
    void commitsInTwoPhasesAndShowsNothingBetweenThem() throws Exception {
        invoiceAnOrder();
        assertThat(resource.prepare(XID)).isEqualTo(XA_OK);
        assertInDoubt();
        resource.commit(XID, false);

        assertCommitted();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rollsBackBeforeOrAfterPreparing(boolean prepared) throws Exception {
        invoiceAnOrder();
        prepareIf(prepared);
        resource.rollback(XID);

        assertRolledBack();
    }

    @Test
    void votesReadOnlyForABranchThatDidNothingAndForgetsIt() throws Exception {
        inBranch(XID, TMNOFLAGS, () -> context.createConsumer(ORDERS).receiveNoWait());

        assertThat(resource.prepare(XID)).isEqualTo(XA_RDONLY);
        assertThat(TestXid.recover(resource)).isEmpty();
        assertCode(XAER_NOTA, () -> resource.commit(XID, false));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void refusesToCommitOrPrepareABranchThatEndedInFailure(boolean twoPhases) throws Exception {
        invoiceAnOrder();
        resource.start(XID, TMJOIN);
        resource.end(XID, TMFAIL);

        assertCode(XA_RBROLLBACK, twoPhases ? () -> resource.prepare(XID) : () -> resource.commit(XID, true));
        assertRolledBack();
    }

    @Test
    void acknowledgesAutomaticallyOutsideABranch() throws Exception {
        send(context, ORDERS, "a", "b");
        next(context.createConsumer(ORDERS));
        restart();

        assertThat(contentOf(ORDERS)).containsExactly("b");
    }

    @Test
    void aTimeoutRollsBackABranchThatIsNotPreparedInTimeButNeverAPreparedOne() throws Exception {
        assertThat(resource.setTransactionTimeout(1)).isTrue();
        inBranch(OTHER_XID, TMNOFLAGS, () -> send(context, INVOICES, "prepared in time"));
        resource.prepare(OTHER_XID);
        invoiceAnOrder();

        assertThat(takeCounted(broker.context().createConsumer(ORDERS), 1)).containsExactly("order#2");

        assertCode(XA_RBTIMEOUT, () -> resource.start(XID, TMJOIN));
        assertCode(XA_RBTIMEOUT, () -> resource.prepare(XID));
        resource.commit(OTHER_XID, false);
        assertThat(contentOf(INVOICES)).containsExactly("prepared in time");
    }
}

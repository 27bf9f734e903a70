package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Refusals.assertCode;
import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_INVAL;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_RETRY;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.TestXid;
import jakarta.jms.TransactionInProgressRuntimeException;
import org.junit.jupiter.api.Test;

/** The codes that a transaction manager gets for a call that cannot be carried out. */
class XaMistakesTest extends XaBehaviour {
    @Test
    void anUnknownBranchIsNoTransaction() {
        assertCode(XAER_NOTA, () -> resource.start(XID, TMJOIN));
        assertCode(XAER_NOTA, () -> resource.start(XID, TMRESUME));
        assertCode(XAER_NOTA, () -> resource.end(XID, TMSUCCESS));
        assertCode(XAER_NOTA, () -> resource.prepare(XID));
        assertCode(XAER_NOTA, () -> resource.commit(XID, true));
        assertCode(XAER_NOTA, () -> resource.commit(XID, false));
        assertCode(XAER_NOTA, () -> resource.rollback(XID));
        assertCode(XAER_NOTA, () -> resource.forget(XID));
    }

    @Test
    void aBranchBeginsOnce() throws Exception {
        invoiceAnOrder();

        assertCode(XAER_DUPID, () -> broker.xaContext().getXAResource().start(XID, TMNOFLAGS));
    }

    @Test
    void aCallOutOfTurnIsAProtocolErrorAndHarmsNothing() throws Exception {
        invoiceAnOrder();
        assertCode(XAER_PROTO, () -> resource.commit(XID, false));
        resource.start(XID, TMJOIN);
        assertCode(XAER_PROTO, () -> resource.start(OTHER_XID, TMNOFLAGS));
        resource.end(XID, TMSUCCESS);
        resource.prepare(XID);
        assertCode(XAER_PROTO, () -> resource.prepare(XID));
        assertCode(XAER_PROTO, () -> resource.start(XID, TMJOIN));
        assertCode(XAER_PROTO, () -> resource.commit(XID, true));
        resource.commit(XID, false);

        assertCommitted();
    }

    @Test
    void aSecondCommitSendsNoSecondCopy() throws Exception {
        invoiceAnOrder();
        resource.prepare(XID);
        resource.commit(XID, false);

        assertCode(XAER_NOTA, () -> resource.commit(XID, false));
        assertCommitted();
    }

    @Test
    void aWrongArgumentIsInvalid() {
        assertCode(XAER_INVAL, () -> resource.start(null, TMNOFLAGS));
        assertCode(XAER_INVAL, () -> resource.start(XID, TMSUCCESS));
        assertCode(XAER_INVAL, () -> resource.end(XID, TMJOIN));
        assertCode(XAER_INVAL, () -> resource.setTransactionTimeout(-1));
    }

    @Test
    void aResourceThatCannotReachItsBrokerAsksForARetry() throws Exception {
        invoiceAnOrder();
        resource.prepare(XID);
        broker.restart();

        assertCode(XA_RETRY, () -> resource.commit(XID, false));
        assertCode(XAER_RMFAIL, () -> TestXid.recover(resource));
        connect();
        assertInDoubt();
    }

    @Test
    void aRollbackThatCannotReachItsBrokerFailsAndTheNextConnectionCarriesItOut() throws Exception {
        invoiceAnOrder();
        resource.prepare(XID);
        broker.restart();

        assertCode(XAER_RMFAIL, () -> resource.rollback(XID));
        connect();
        assertRolledBack();
    }

    @Test
    void onlyTheManagerEndsTheTransaction() {
        assertThatThrownBy(context::commit).isInstanceOf(TransactionInProgressRuntimeException.class);
        assertThatThrownBy(context::rollback).isInstanceOf(TransactionInProgressRuntimeException.class);
    }
}

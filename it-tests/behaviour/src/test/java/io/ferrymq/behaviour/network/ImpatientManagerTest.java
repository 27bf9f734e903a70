package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.faults.CommandCode;
import jakarta.jms.TransactionRolledBackRuntimeException;
import jakarta.jms.XAJMSContext;
import java.util.concurrent.CompletableFuture;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;

/** A transaction's time runs out while its broker is away. */
class ImpatientManagerTest extends BehindProxy {
    private static final TestXid XID = new TestXid("transfer");

    @Test
    void aRollbackDoesNotWaitForASendThatWaitsForTheBroker() throws XAException {
        XAJMSContext context = client().xaContext();
        XAResource resource = context.getXAResource();
        resource.start(XID, XAResource.TMNOFLAGS);
        send(context, ORDERS, "small");
        beginOutage();
        Background<Throwable> tooLargeToHold = Background.call(
                        () -> catchThrowable(() -> send(context, ORDERS, "x".repeat(600_000))))
                .awaitBlocked();

        Background.run(() -> {
                    resource.end(XID, XAResource.TMFAIL);
                    resource.rollback(XID);
                })
                .result();
        proxy.admit();

        assertThat(tooLargeToHold.result()).isInstanceOf(TransactionRolledBackRuntimeException.class);
        assertThat(rig.direct().contentOf(ORDERS)).isEmpty();
    }

    @Test
    void aRollbackIsRefusedWhileThePrepareMayYetSucceed() throws XAException {
        XAResource resource = client().branchThatSent(XID, ORDERS, "order");
        beginOutage();
        Background<Integer> vote = Background.call(() -> resource.prepare(XID)).awaitBlocked();

        assertThatThrownBy(() -> resource.rollback(XID))
                .hasFieldOrPropertyWithValue("errorCode", XAException.XAER_PROTO);
        proxy.admit();

        assertThat(vote.result()).isEqualTo(XAResource.XA_OK);
        resource.rollback(XID);
        assertThat(rig.direct().preparedBranches()).isEmpty();
    }

    @Test
    void aCommitWhoseReplyWasLostIsConfirmedByARetryThoughTheTimeoutHasPassed() throws XAException {
        XAJMSContext context = client("reconnectTimeout=0").xaContext();
        XAResource resource = context.getXAResource();
        send(context, ORDERS, "outside");
        resource.setTransactionTimeout(2);
        Branches.prepare(context, XID, () -> send(context, ORDERS, "inside"));
        awaitTimeoutOfALaterBranch(context);

        CompletableFuture<Void> cut = proxy.cutBeforeReplyTo(CommandCode.FINISH);
        assertThatThrownBy(() -> resource.commit(XID, false))
                .hasFieldOrPropertyWithValue("errorCode", XAException.XA_RETRY);
        assertThat(cut).isDone();
        resource.commit(XID, false);

        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("outside", "inside");
    }

    private static void awaitTimeoutOfALaterBranch(XAJMSContext context) throws XAException {
        context.getXAResource().start(new TestXid("later"), XAResource.TMNOFLAGS);
        eventually(() -> assertThatThrownBy(() -> send(context, INVOICES, "late"))
                .isInstanceOf(TransactionRolledBackRuntimeException.class));
    }
}

package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Refusals.assertCode;
import static io.ferrymq.behaviour.fixture.Refusals.assertRefused;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.protocol.link.BrokerException.Reason.UNKNOWN_BRANCH;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.admin.Window;
import jakarta.jms.XAJMSContext;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an operator's decision does to a prepared branch, and what its transaction manager then hears. */
class HeuristicTest extends Administered {
    private static final TestXid XID = new TestXid("a", "b");
    private static final String XID_TEXT = "4660:61:62";

    @Test
    void aPreparedBranchIsListedWithWhatItHolds() throws Exception {
        long before = System.currentTimeMillis();
        prepare();

        assertThat(operator().branches(Window.FIRST).rows()).singleElement().satisfies(branch -> {
            assertThat(branch)
                    .extracting(BranchInfo::xid, BranchInfo::state, BranchInfo::sends, BranchInfo::receipts)
                    .containsExactly(XID_TEXT, BranchInfo.State.PREPARED, 2, 1);
            assertThat(branch.destinations()).containsExactly("queue invoices", "queue orders");
            assertThat(branch.since()).isBetween(before, System.currentTimeMillis());
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theOutcomeIsReportedAcrossRestartsUntilTheManagerForgetsIt(boolean commit) throws Exception {
        int code = commit ? XAException.XA_HEURCOM : XAException.XA_HEURRB;
        XAResource original = prepare();

        operator().decide(XID_TEXT, commit);

        assertCode(code, () -> original.commit(XID, false));
        broker.restart();
        assertThat(textsIn(ORDERS_ID)).hasSize(commit ? 0 : 1);
        assertThat(contentOf(INVOICES)).hasSize(commit ? 2 : 0);
        assertThat(operator().branches(Window.FIRST).rows())
                .extracting(BranchInfo::state)
                .containsExactly(
                        commit ? BranchInfo.State.HEURISTICALLY_COMMITTED : BranchInfo.State.HEURISTICALLY_ROLLED_BACK);
        XAResource resource = broker.xaContext().getXAResource();
        assertThat(TestXid.recover(resource)).containsExactly(XID);
        assertCode(code, () -> resource.commit(XID, false));
        assertCode(code, () -> resource.rollback(XID));
        resource.forget(XID);

        broker.restart();
        XAResource later = broker.xaContext().getXAResource();
        assertThat(TestXid.recover(later)).isEmpty();
        assertCode(XAException.XAER_NOTA, () -> later.commit(XID, false));
        assertCode(XAException.XAER_NOTA, () -> later.forget(XID));
    }

    @Test
    void aDecisionIsFinalAndOnlyAnOutcomeCanBeForgotten() throws Exception {
        XAResource resource = prepare();
        assertCode(XAException.XAER_NOTA, () -> resource.forget(XID));
        assertRefused(UNKNOWN_BRANCH, "not an Xid", () -> operator().decide("4660:zz", true));

        operator().decide(XID_TEXT, true);

        assertRefused(UNKNOWN_BRANCH, "is prepared", () -> operator().decide(XID_TEXT, false));
        assertThat(audit.all()).contains("anonymous from HERE: commit branch 4660:61:62: done");
        assertThat(operator().health().findings()).anyMatch(finding -> finding.startsWith("Heuristic outcomes: 1."));
        operator().forget(XID_TEXT);
        assertThat(operator().branches(Window.FIRST).rows()).isEmpty();
    }

    private XAResource prepare() throws XAException {
        given(ORDERS, "order");
        XAJMSContext context = broker.xaContext();
        Branches.prepare(context, XID, () -> {
            next(context.createConsumer(ORDERS));
            send(context, INVOICES, "invoice", "copy");
        });
        return context.getXAResource();
    }
}

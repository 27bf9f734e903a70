package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Refusals.assertCode;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAResource.TMENDRSCAN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.TestXid;
import jakarta.jms.JMSConsumer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a restart leaves of a branch. */
class XaRecoveryTest extends XaBehaviour {
    @Test
    void aPreparedBranchWaitsThroughRestartsAndThenCommits() throws Exception {
        invoiceAnOrder();
        resource.prepare(XID);
        restart();
        restart();
        assertInDoubt();
        resource.commit(XID, false);

        assertCommitted();
    }

    @Test
    void aPreparedBranchCanBeRolledBackAfterARestart() throws Exception {
        invoiceAnOrder();
        resource.prepare(XID);
        restart();
        resource.rollback(XID);

        assertRolledBack();
    }

    @Test
    void aBranchThatIsNotPreparedIsNotListedAndDoesNotOutlastARestart() throws Exception {
        invoiceAnOrder();
        assertThat(TestXid.recover(resource)).isEmpty();
        restart();

        assertCode(XAER_NOTA, () -> resource.prepare(XID));
        assertRolledBack();
    }

    @Test
    void aLargePreparedBranchReachesItsSubscribersAfterARestart() throws Exception {
        List<String> large = numbered(40, 50_000);
        context.createSharedDurableConsumer(PRICES, "all").close();
        context.createSharedDurableConsumer(PRICES, "selective", "JMSPriority < 9")
                .close();
        inBranch(XID, TMNOFLAGS, () -> send(context.createProducer(), PRICES, large));
        resource.prepare(XID);
        restart();
        resource.commit(XID, false);
        restart();

        assertThat(take(context.createSharedDurableConsumer(PRICES, "all"), 40)).isEqualTo(large);
        assertThat(take(context.createSharedDurableConsumer(PRICES, "selective", "JMSPriority < 9"), 40))
                .isEqualTo(large);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPreparedBranchCommitsThoughItsSubscriptionIsGone(boolean restart) throws Exception {
        JMSConsumer consumer = context.createSharedDurableConsumer(PRICES, "audit");
        given(PRICES, "price");
        inBranch(XID, TMNOFLAGS, () -> {
            next(consumer);
            send(context, INVOICES, "invoice");
        });
        resource.prepare(XID);
        consumer.close();
        context.unsubscribe("audit");
        if (restart) {
            restart();
        }
        resource.commit(XID, false);

        assertCommitted();
    }

    @Test
    void aScanListsEverythingAtItsStartAndNothingAfterwards() throws Exception {
        for (TestXid xid : List.of(XID, OTHER_XID)) {
            inBranch(
                    xid,
                    TMNOFLAGS,
                    () -> context.createProducer()
                            .setDeliveryMode(NON_PERSISTENT)
                            .send(ORDERS, "a"));
            resource.prepare(xid);
        }
        restart();

        assertThat(resource.recover(TMSTARTRSCAN)).hasSize(2);
        assertThat(resource.recover(TMNOFLAGS)).isEmpty();
        assertThat(resource.recover(TMENDRSCAN)).isEmpty();
    }
}

package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.padded;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.PolicyLine;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.ResourceAllocationRuntimeException;
import jakarta.jms.XAJMSContext;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** A full destination that refuses its producers. */
class RefusingPolicyTest extends Administered {
    private static final TestXid XID = new TestXid("first");

    @Test
    void aFullQueueRefusesUntilAMessageIsAcknowledged() throws Exception {
        broker.restartWithPolicies("queue.orders.maxMessages = 2");
        given(ORDERS, "a", "b");
        given(INVOICES, "x", "y", "z");
        JMSContext consuming = broker.context(JMSContext.CLIENT_ACKNOWLEDGE);
        next(consuming.createConsumer(ORDERS));

        assertFull(() -> given(ORDERS, "c"), "queue 'orders'", "maxMessages of 2");
        consuming.acknowledge();
        given(ORDERS, "c");
        consuming.close();

        assertThat(waitingIn(ORDERS)).containsExactly("b", "c");
    }

    @Test
    void bytesAreCountedAcrossARestartAndWhereverTheBodiesAre() throws Exception {
        broker.restartWithPolicies("queue.orders.maxBytes = 10KiB");
        given(ORDERS, padded("a", 4000), padded("b", 4000));
        broker.restart();

        assertFull(() -> given(ORDERS, padded("c", 4000)), "maxBytes of 10240");
        given(ORDERS, "small");
        try (JMSContext context = broker.context()) {
            next(context.createConsumer(ORDERS));
        }
        given(ORDERS, padded("c", 4000));
    }

    @Test
    void aTransactionIsRefusedWholeButMayReplaceWhatItReceives() throws Exception {
        broker.restartWithPolicies("queue.orders.maxMessages = 2");
        given(ORDERS, "a");
        JMSContext context = broker.context(JMSContext.SESSION_TRANSACTED);
        send(context, INVOICES, "x");
        send(context, ORDERS, "b", "c");
        assertThatThrownBy(context::commit).hasMessageContaining("maxMessages of 2");
        given(ORDERS, "b");

        next(context.createConsumer(ORDERS));
        send(context, ORDERS, "a again");
        context.commit();
        context.close();

        assertThat(waitingIn(ORDERS)).containsExactly("b", "a again");
        assertThat(waitingIn(INVOICES)).isEmpty();
    }

    @Test
    void aPreparedBranchKeepsItsRoomAndCommitsEvenUnderALowerLimit() throws Exception {
        broker.restartWithPolicies("queue.orders.maxMessages = 2");
        XAJMSContext context = broker.xaContext();
        Branches.prepare(context, XID, () -> send(context, ORDERS, "a", "b"));
        assertFull(() -> given(ORDERS, "c"), "maxMessages of 2");

        broker.restartWithPolicies("queue.orders.maxMessages = 1");
        assertFull(() -> given(ORDERS, "c"), "maxMessages of 1");
        broker.xaContext().getXAResource().commit(XID, false);

        assertThat(waitingIn(ORDERS)).containsExactly("a", "b");
    }

    @Test
    void aFullSubscriptionRefusesOnlyWhatItWouldGetAndThenNobodyGetsIt() throws Exception {
        broker.restartWithPolicies("topic.#.maxMessages = 1");
        broker.contextOf("shop")
                .createDurableConsumer(PRICES, "urgent", "JMSPriority > 4", false)
                .close();
        JMSProducer producer = broker.context().createProducer();
        producer.setPriority(9).send(PRICES, "first");
        JMSConsumer other = broker.context().createConsumer(PRICES);

        assertFull(() -> producer.send(PRICES, "second"), "urgent");
        producer.setPriority(4).send(PRICES, "third");

        assertThat(take(other, 1)).containsExactly("third");
    }

    @Test
    void anOperatorCannotOverfillAQueueEither() throws Exception {
        broker.restartWithPolicies("queue.orders.maxMessages = 1");
        given(ORDERS, "a");
        given(INVOICES, "x");
        Job move = Job.move(Selection.of(BacklogId.queue("invoices")), "orders");

        assertThatThrownBy(() -> run(move)).hasMessageContaining("maxMessages of 1");
        assertThat(waitingIn(INVOICES)).containsExactly("x");
    }

    @Test
    void anOperatorSeesThePoliciesAndReloadsThemButNotAWrongFile() throws Exception {
        broker.restartWithPolicies("queue.#.maxMessages = 100", "queue.orders.maxMessages = 3");
        given(ORDERS, padded("a", 4000), "b", padded("c", 4000));
        Administration administration = operator();
        assertThat(administration.policies()).hasSize(2);
        assertThat(administration.policyOf(Address.queue("orders")))
                .containsExactly(new PolicyLine("queue", "orders", "maxMessages", "3"));

        broker.writePolicies("queue orders.maxMessages = 4");
        assertThatThrownBy(administration::reloadPolicies).hasMessageContainingAll("'queue'", "stay as they were");
        assertFull(() -> given(ORDERS, "d"), "maxMessages of 3");

        broker.writePolicies("queue.orders.maxBytes = 6KiB", "queue.orders.whenFull = dropOldest");
        assertThat(administration.reloadPolicies()).hasSize(2);
        given(ORDERS, "d", "e");
        assertThat(waitingIn(ORDERS)).containsExactly("b", padded("c", 4000), "d", "e");
        assertThat(audit.all()).hasSize(2).first().asString().contains("reload the policies: refused");
        assertThat(audit.all().get(1))
                .contains("New: [queue.orders.maxBytes = 6KiB", "Gone: [queue.#.maxMessages = 100");
    }

    private static void assertFull(ThrowingCallable call, String... phrases) {
        assertThatThrownBy(call)
                .isInstanceOf(ResourceAllocationRuntimeException.class)
                .hasMessageContainingAll(phrases);
    }
}

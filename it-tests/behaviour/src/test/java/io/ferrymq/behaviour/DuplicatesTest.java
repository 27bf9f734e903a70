package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Overview;
import io.ferrymq.protocol.admin.Selection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.ResourceAllocationRuntimeException;
import jakarta.jms.TransactionRolledBackRuntimeException;
import jakarta.jms.XAJMSContext;
import java.util.List;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A retry with its idempotency key makes no second copy, and nothing else is ever taken for a retry. */
class DuplicatesTest extends Behaviour {
    private static final String KEY = "JMS_FerryIdempotencyKey";

    @ParameterizedTest
    @ValueSource(strings = {KEY, "_AMQ_DUPL_ID"})
    void aRetryMakesNoCopyEvenAfterTheFirstWasConsumedAndTheBrokerRestarted(String property) throws Exception {
        JMSContext context = broker.context();
        Message order = context.createTextMessage("a");
        order.setStringProperty(property, "1");
        context.createProducer().send(ORDERS, order).send(ORDERS, order).send(INVOICES, order);

        try (JMSConsumer consumer = context.createConsumer(ORDERS)) {
            assertThat(next(consumer).getStringProperty(property)).isEqualTo("1");
        }
        broker.restart();
        send("1", ORDERS, "a");
        send("2", ORDERS, "a");

        assertThat(contentOf(ORDERS)).as("that of the second key").containsExactly("a");
        assertThat(contentOf(INVOICES)).containsExactly("a");
    }

    @Test
    void eachSubscriberGetsOneCopy() {
        JMSContext context = broker.context();
        List<JMSConsumer> subscribers = List.of(context.createConsumer(PRICES), context.createConsumer(PRICES));

        send("1", PRICES, "a");
        send("1", PRICES, "a");
        given(PRICES, "end");

        subscribers.forEach(subscriber -> assertThat(Texts.take(subscriber, 2)).containsExactly("a", "end"));
    }

    @Test
    void sendersThatRaceMakeOneCopyOfEach() {
        List<String> texts = numbered(50);
        List<Background<Void>> senders = Stream.generate(broker::context)
                .limit(4)
                .map(context -> Background.run(
                        () -> texts.forEach(text -> keyed(context, text).send(ORDERS, text))))
                .toList();
        senders.forEach(Background::result);

        assertThat(contentOf(ORDERS)).isEqualTo(texts);
    }

    @ParameterizedTest
    @ValueSource(ints = {DeliveryMode.PERSISTENT, DeliveryMode.NON_PERSISTENT})
    void anotherBodyOrAnUnfitKeyIsRefusedByThatVerySend(int mode) {
        JMSContext context = broker.context();
        JMSProducer producer = keyed(context, "order-1").setDeliveryMode(mode);
        producer.send(ORDERS, "a").setProperty("attempt", 2).send(ORDERS, "a");

        assertReused("'order-1'", () -> producer.send(ORDERS, "b"));
        for (String key : List.of("", " ", "k".repeat(256))) {
            assertThatThrownBy(() -> producer.setProperty(KEY, key).send(ORDERS, "c"))
                    .hasMessageContaining("from 1 to 255 characters");
        }
        assertThat(contentOf(ORDERS)).containsExactly("a");
    }

    @Test
    void withoutABodyThePropertiesAreTheContentButForTheTraceContext() {
        JMSContext context = broker.context();
        JMSProducer producer = keyed(context, "1").setProperty("door", "open");
        producer.send(ORDERS, context.createMessage());
        producer.setProperty("traceparent", "another attempt").send(ORDERS, context.createMessage());

        assertReused("'1'", () -> producer.setProperty("door", "shut").send(ORDERS, context.createMessage()));
    }

    @Test
    void aRetrySucceedsThoughItsOriginalHasFilledTheQueue() throws Exception {
        broker.restartWithPolicies("queue.orders.maxMessages = 1");
        send("1", ORDERS, "a");

        send("1", ORDERS, "a");

        assertThatThrownBy(() -> send("2", ORDERS, "b")).isInstanceOf(ResourceAllocationRuntimeException.class);
        broker.restartWithPolicies();
        send("2", ORDERS, "b");
        assertThat(contentOf(ORDERS)).as("the refused send left no key").containsExactly("a", "b");
    }

    @Test
    void atTheLimitNewKeysAreRefusedAndNoneIsForgotten() throws Exception {
        broker.restartWith("indexLimit=20000");
        JMSContext context = broker.context();
        numbered(100).forEach(key -> keyed(context, key).send(PRICES, "a"));

        assertThatExceptionOfType(ResourceAllocationRuntimeException.class)
                .isThrownBy(() -> send("one more", PRICES, "a"))
                .withMessageContainingAll("100 idempotency keys", "indexLimit", "idempotencyWindow");
        send(numbered(1).get(0), PRICES, "a");
        assertReused("other content", () -> send(numbered(1).get(0), PRICES, "b"));
        given(ORDERS, "without a key");
        Overview overview = broker.administration().overview();
        assertThat(overview.keys()).isEqualTo(new Overview.Keys(100, 100, 1));
        assertThat(overview.health().findings()).anyMatch(finding -> finding.contains("keys: 100 of 100"));
    }

    @Nested
    class PassingOn {
        @Test
        void aMessageThatIsForwardedOrCopiedIsNoRetry() throws Exception {
            JMSContext context = broker.context();
            send("1", ORDERS, "a");
            Message received = receive(context);
            Message part = context.createTextMessage("a part");
            for (var names = received.getPropertyNames(); names.hasMoreElements(); ) {
                String name = (String) names.nextElement();
                part.setObjectProperty(name, received.getObjectProperty(name));
            }

            context.createProducer().send(ORDERS, received).send(ORDERS, part).send(ORDERS, part);
            context.createProducer().send(ORDERS, receive(context));

            assertThat(contentOf(ORDERS)).containsExactly("a part", "a part", "a");
        }

        @Test
        void norIsACopyThatSkipsTheStandardsPropertiesAndTakesArtemissKey() throws Exception {
            JMSContext context = broker.context();
            context.createProducer().setProperty("_AMQ_DUPL_ID", "1").send(ORDERS, "a");
            Message received = receive(context);
            JMSProducer copier = context.createProducer();
            for (var names = received.getPropertyNames(); names.hasMoreElements(); ) {
                String name = (String) names.nextElement();
                if (!name.startsWith("JMS")) {
                    copier.setProperty(name, received.getObjectProperty(name));
                }
            }

            copier.send(ORDERS, "a");

            assertThat(contentOf(ORDERS)).containsExactly("a");
        }

        @Test
        void aConsumerThatSetsAKeyItselfIsProtected() throws Exception {
            JMSContext context = broker.context();
            send("1", ORDERS, "a");
            JMSProducer producer = keyed(context, receive(context).getStringProperty(KEY));

            producer.send(INVOICES, "invoice").send(INVOICES, "invoice");

            assertThat(contentOf(INVOICES)).containsExactly("invoice");
        }

        @Test
        void deadLettersMovesAndRedrivesLoseNothing() throws Exception {
            broker.restartWithPolicies("queue.orders.maxDeliveryAttempts = 1");
            send("1", new FerryQueue("DLQ.orders"), "was dead before");
            send("1", INVOICES, "was there before");
            send("1", ORDERS, "a");
            try (JMSContext failing = broker.context(JMSContext.SESSION_TRANSACTED)) {
                next(failing.createConsumer(ORDERS));
                failing.rollback();
            }

            broker.administration().run(Job.redrive(Selection.of(BacklogId.queue("DLQ.orders"))), progress -> {});
            broker.administration().run(Job.move(Selection.of(BacklogId.queue("orders")), "invoices"), progress -> {});

            assertThat(contentOf(INVOICES)).containsExactly("was there before", "a");
        }

        private Message receive(JMSContext context) {
            try (JMSConsumer consumer = context.createConsumer(ORDERS)) {
                return next(consumer);
            }
        }
    }

    @Nested
    class InTransactions {
        private static final TestXid FIRST = new TestXid("first");
        private static final TestXid SECOND = new TestXid("second");

        /** The larger ones are staged. */
        @ParameterizedTest
        @ValueSource(ints = {10, 300_000})
        void onlyACommitUsesAKeyAndOnlyTheDuplicatesAreLeftOut(int length) {
            List<String> texts = numbered(3, length);
            JMSContext context = broker.context(JMSContext.SESSION_TRANSACTED);
            keyed(context, "0").send(ORDERS, "rolled back".repeat(length));
            context.rollback();
            for (int number : List.of(0, 1, 0, 2)) {
                keyed(context, Integer.toString(number)).send(ORDERS, texts.get(number));
            }
            send("1", ORDERS, texts.get(1));
            context.commit();

            assertThat(contentOf(ORDERS)).containsExactly(texts.get(1), texts.get(0), texts.get(2));
        }

        @Test
        void aReusedKeyRollsAllOfItBack() {
            given(ORDERS, "order");
            JMSContext context = broker.context(JMSContext.SESSION_TRANSACTED);
            JMSConsumer consumer = context.createConsumer(ORDERS);
            next(consumer);
            keyed(context, "1").send(INVOICES, "a").send(INVOICES, "b");

            assertThatExceptionOfType(TransactionRolledBackRuntimeException.class)
                    .isThrownBy(context::commit)
                    .withMessageContaining("other content");
            assertThat(textOf(next(consumer))).isEqualTo("order");
            send("1", INVOICES, "c");
            assertThat(drain(broker.context(), INVOICES)).containsExactly("c");
        }

        @ParameterizedTest
        @ValueSource(booleans = {true, false})
        void aKeyThatABranchHoldsMakesOneCopyHoweverTheBranchEnds(boolean commit) throws Exception {
            prepare(FIRST, "a");
            broker.restart();

            assertReused("'1'", () -> send("1", ORDERS, "b"));
            send("1", ORDERS, "a");
            assertThat(contentOf(ORDERS)).containsExactly("a");
            finish(FIRST, commit);
            send("1", ORDERS, "a");

            assertThat(contentOf(ORDERS)).isEmpty();
        }

        @Test
        void ofTwoBranchesWithOneKeyTheFirstToCommitSends() throws Exception {
            prepare(FIRST, "a");
            prepare(SECOND, "a");

            finish(SECOND, true);
            finish(FIRST, true);

            assertThat(contentOf(ORDERS)).containsExactly("a");
        }

        @Test
        void aBranchThatRollsBackLeavesNoKey() throws Exception {
            prepare(FIRST, "a");

            finish(FIRST, false);
            send("1", ORDERS, "b");

            assertThat(contentOf(ORDERS)).containsExactly("b");
        }

        private void prepare(TestXid xid, String text) throws XAException {
            XAJMSContext context = broker.xaContext();
            Branches.prepare(context, xid, () -> keyed(context, "1").send(ORDERS, text));
        }

        private void finish(TestXid xid, boolean commit) throws XAException {
            XAResource manager = broker.xaContext().getXAResource();
            if (commit) {
                manager.commit(xid, false);
            } else {
                manager.rollback(xid);
            }
        }
    }

    private void send(String key, Destination destination, String text) {
        try (JMSContext context = broker.context()) {
            keyed(context, key).send(destination, text);
        }
    }

    private static JMSProducer keyed(JMSContext context, String key) {
        return context.createProducer().setProperty(KEY, key);
    }

    private static void assertReused(String words, ThrowingCallable send) {
        assertThatExceptionOfType(JMSRuntimeException.class)
                .isThrownBy(send)
                .withMessageContaining(words)
                .extracting(JMSRuntimeException::getErrorCode)
                .isEqualTo("KEY_REUSED");
    }
}

package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.browse;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.padded;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.fixture.Waits.awaitClock;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.behaviour.fixture.Branches;
import io.ferrymq.behaviour.fixture.TestXid;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.jms.destination.FerryTopic;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.PolicyLine;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.ResourceAllocationRuntimeException;
import jakarta.jms.Topic;
import jakarta.jms.XAJMSContext;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class PolicyTest extends Administered {
    private static final Queue DEAD_ORDERS = new FerryQueue("DLQ.orders");
    private static final Queue EXPIRED = new FerryQueue("expired");
    private static final TestXid XID = new TestXid("first");

    @Nested
    class Refusing {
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
    }

    @Nested
    class Evicting {
        @Test
        void theOldestAreDroppedWhateverTheirPriorityAndStayDropped() throws Exception {
            broker.restartWithPolicies("queue.orders.maxMessages = 3", "queue.orders.whenFull = dropOldest");
            broker.context().createProducer().setPriority(9).send(ORDERS, "urgent");
            given(ORDERS, "a", "b", "c", "d");

            assertThat(waitingIn(ORDERS)).containsExactly("b", "c", "d");
            assertThat(operator().backlog(ORDERS_ID).traffic().dropped()).isEqualTo(2);
            broker.restartWithPolicies();
            assertThat(waitingIn(ORDERS)).containsExactly("b", "c", "d");
        }

        @Test
        void aLimitOnBytesKeepsTheNewestEvenIfItIsTooLargeAlone() throws Exception {
            broker.restartWithPolicies("queue.orders.maxBytes = 10KiB", "queue.orders.whenFull = dropOldest");
            List<String> texts = numbered(5, 4000);
            given(ORDERS, texts.get(0), texts.get(1));
            broker.restart();
            send(broker.context().createProducer(), ORDERS, texts.subList(2, 5));
            assertThat(waitingIn(ORDERS)).isEqualTo(texts.subList(3, 5));

            given(ORDERS, padded("huge", 20_000));
            assertThat(waitingIn(ORDERS)).containsExactly(padded("huge", 20_000));
        }

        @Test
        void whatAConsumerHoldsIsNeitherDroppedNorCounted() throws Exception {
            broker.restartWithPolicies("queue.orders.maxMessages = 1", "queue.orders.whenFull = dropOldest");
            JMSContext context = broker.context(JMSContext.SESSION_TRANSACTED);
            JMSConsumer consumer = context.createConsumer(ORDERS);
            for (String text : List.of("a", "b", "c")) {
                given(ORDERS, text);
                assertThat(take(consumer, 1)).containsExactly(text);
            }
        }

        @Test
        void theOldestBecomeDeadLettersWhichNoWidePatternLimits() throws Exception {
            broker.restartWithPolicies("queue.#.maxMessages = 2", "queue.#.whenFull = deadLetterOldest");
            JMSContext context = broker.context(JMSContext.SESSION_TRANSACTED);
            send(context, ORDERS, "a", "b", "c", "d", "e");
            context.commit();

            assertThat(waitingIn(ORDERS)).containsExactly("d", "e");
            eventually(() -> assertThat(waitingIn(DEAD_ORDERS)).containsExactly("a", "b", "c"));
            Message letter = next(context.createConsumer(DEAD_ORDERS));
            assertThat(letter.getStringProperty("JMS_FerryOrigin")).isEqualTo("orders");
            assertThat(letter.getStringProperty("JMS_FerryFailure")).startsWith("Overflow");
        }

        @Test
        void aStalledSubscriberNoLongerStopsItsTopicAtTheIndexLimit() throws Exception {
            broker.restartWith("indexLimit=256KiB");
            broker.contextOf("shop").createDurableConsumer(PRICES, "stalled").close();
            assertThatThrownBy(() -> publish(8000)).hasMessageContaining("indexLimit");

            broker.restartWithPolicies("topic.prices.maxMessages = 2000", "topic.prices.whenFull = dropOldest");
            publish(8000);

            assertThat(take(broker.contextOf("shop").createDurableConsumer(PRICES, "stalled"), 1))
                    .containsExactly("6000");
        }

        private void publish(int count) {
            JMSContext context = broker.context(JMSContext.SESSION_TRANSACTED);
            List<String> texts = numbered(count);
            for (int from = 0; from < count; from += 200) {
                send(context.createProducer(), PRICES, texts.subList(from, from + 200));
                context.commit();
            }
        }
    }

    @Nested
    class Failing {
        @Test
        void aPlainConsumersMessageIsDeadLetteredAfterItsAttempts() throws Exception {
            broker.restartWithPolicies("queue.#.maxDeliveryAttempts = 2");
            given(ORDERS, "poison", "good");
            JMSContext context = broker.context(JMSContext.SESSION_TRANSACTED);
            JMSConsumer consumer = context.createConsumer(ORDERS);

            assertThat(takeCounted(consumer, 1)).containsExactly("poison#1");
            context.rollback();
            assertThat(takeCounted(consumer, 1)).containsExactly("poison#2");
            context.rollback();

            assertThat(takeCounted(consumer, 1)).containsExactly("good#1");
            assertThat(next(broker.context().createConsumer(DEAD_ORDERS)).getIntProperty("JMS_FerryAttempts"))
                    .isEqualTo(2);
        }

        @Test
        void aConsumerIsToldWhichAttemptIsTheLast() throws Exception {
            broker.restartWithPolicies("queue.orders.maxDeliveryAttempts = 2");
            given(ORDERS, "poison");
            Link link = broker.link();
            Feed feed = link.openFeed(
                    new FeedRequest(
                            Address.queue("orders"),
                            "",
                            SubscriptionTerms.PLAIN,
                            RetryPolicy.AT_ONCE,
                            Ordering.SEQUENTIAL,
                            false),
                    () -> {});

            Receipt first = requireNonNull(feed.fetch()).receipt();
            link.rollback(UnitOfWork.receiving(List.of(first))).await();

            assertThat(first.isLastAttempt()).isFalse();
            assertThat(requireNonNull(feed.fetch()).receipt().isLastAttempt()).isTrue();
        }

        @Test
        void aListenersDeadLetterNamesItsException() throws Exception {
            broker.restartWithPolicies("queue.orders.maxDeliveryAttempts = 2");
            given(ORDERS, "poison");
            broker.context().createConsumer(ORDERS).setMessageListener(message -> {
                throw new IllegalArgumentException("No such product");
            });

            assertThat(next(broker.context().createConsumer(DEAD_ORDERS)).getStringProperty("JMS_FerryFailure"))
                    .contains("IllegalArgumentException: No such product");
        }

        @Test
        void aRedeliveryWaitsAndLaterMessagesPassIt() throws Exception {
            broker.restartWithPolicies("queue.orders.redeliveryDelay = 600000");
            given(ORDERS, "poison", "good");
            JMSContext context = broker.context(JMSContext.CLIENT_ACKNOWLEDGE);
            JMSConsumer consumer = context.createConsumer(ORDERS);
            next(consumer);
            context.recover();

            assertThat(take(consumer, 1)).containsExactly("good");
            assertThat(operator().backlog(ORDERS_ID).delayed()).isEqualTo(1);
        }
    }

    @Nested
    class Expiring {
        @Test
        void anExpiredMessageMovesByItselfAndCanBeSentBack() throws Exception {
            broker.restartWithPolicies("queue.#.expiryQueue = expired");
            JMSContext context = broker.context();
            context.createProducer().setTimeToLive(1).send(ORDERS, "stale");

            eventually(() -> assertThat(waitingIn(EXPIRED)).containsExactly("stale"));
            Message moved =
                    (Message) context.createBrowser(EXPIRED).getEnumeration().nextElement();
            assertThat(moved.getJMSExpiration()).isZero();
            assertThat(moved.getStringProperty("JMS_FerryFailure")).startsWith("Expired");
            assertThat(operator().backlog(ORDERS_ID).traffic().expired()).isEqualTo(1);

            run(Job.redrive(Selection.of(BacklogId.queue("expired"))));
            assertThat(waitingIn(ORDERS)).containsExactly("stale");
        }

        @Test
        void whatExpiresInASubscriptionWhileTheBrokerIsDownGoesToItsDeadLetters() throws Exception {
            broker.restartWithPolicies("topic.prices.expiryQueue = DLQ.*");
            broker.contextOf("shop").createDurableConsumer(PRICES, "audit").close();
            broker.context()
                    .createProducer()
                    .setTimeToLive(50)
                    .setDeliveryDelay(600_000)
                    .send(PRICES, "stale");
            long sentBy = System.currentTimeMillis();
            broker.restart();
            awaitClock(sentBy + 50);

            assertThat(textOf(next(broker.context().createConsumer(new FerryQueue("DLQ.prices.audit")))))
                    .isEqualTo("stale");
        }
    }

    @Nested
    class Creating {
        @Test
        void onlyQueuesThatAreNamedOrCreatedCanBeUsed() throws Exception {
            broker.restartWithPolicies("queue.#.autoCreate = false", "queue.invoices.autoCreate = true");
            JMSContext context = broker.context();
            assertUnknown(() -> send(context, ORDERS, "a"));
            assertUnknown(() -> send(broker.context(JMSContext.SESSION_TRANSACTED), ORDERS, "a"));
            assertUnknown(() -> context.createConsumer(ORDERS));
            send(context, INVOICES, "x");
            send(context, context.createTemporaryQueue(), "y");

            operator().create(Address.queue("orders"));
            broker.restart();
            given(ORDERS, "a");
            assertThat(waitingIn(ORDERS)).containsExactly("a");
        }

        @Test
        void aTopicMustBeCreatedOrHaveASubscriptionAlready() throws Exception {
            Topic news = new FerryTopic("news");
            broker.contextOf("shop").createDurableConsumer(news, "audit");
            broker.restartWithPolicies("topic.#.autoCreate = false");
            JMSContext context = broker.contextOf("shop");
            assertUnknown(() -> send(context, PRICES, "a"));
            assertUnknown(() -> context.createConsumer(PRICES));

            operator().create(Address.topic("prices"));
            JMSConsumer consumer = context.createConsumer(new FerryTopic("#"));
            send(context, PRICES, "a");
            send(context, news, "b");

            assertThat(take(consumer, 2)).containsExactly("a", "b");
            assertUnknown(() -> send(context, new FerryTopic("pirces"), "c"));
        }

        private static void assertUnknown(ThrowingCallable call) {
            assertThatThrownBy(call)
                    .isInstanceOf(InvalidDestinationRuntimeException.class)
                    .hasMessageContaining("autoCreate");
        }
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

    private List<String> waitingIn(Queue queue) throws JMSException {
        try (JMSContext context = broker.context()) {
            return browse(context, queue);
        }
    }

    private static void assertFull(ThrowingCallable call, String... phrases) {
        assertThatThrownBy(call)
                .isInstanceOf(ResourceAllocationRuntimeException.class)
                .hasMessageContainingAll(phrases);
    }
}

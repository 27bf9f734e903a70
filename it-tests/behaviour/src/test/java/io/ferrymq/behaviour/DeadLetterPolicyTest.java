package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.fixture.Waits.awaitClock;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Job;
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
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What policies make of messages that fail or expire. */
class DeadLetterPolicyTest extends Administered {
    private static final Queue DEAD_ORDERS = new FerryQueue("DLQ.orders");
    private static final Queue EXPIRED = new FerryQueue("expired");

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

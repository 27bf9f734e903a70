package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Refusals.assertRefused;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static io.ferrymq.protocol.link.BrokerException.Reason.INVALID_DESTINATION;
import static io.ferrymq.protocol.link.BrokerException.Reason.IN_USE;
import static io.ferrymq.protocol.link.BrokerException.Reason.UNAVAILABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.admin.TopicInfo;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.message.Address;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Creating, deleting, pausing and resuming. */
class OperatorsChangesTest extends Administered {
    private static final BacklogId AUDIT = BacklogId.durableSubscription("audit", "shop");

    @Test
    void whatIsCreatedStaysUntilItIsDeleted() throws Exception {
        assertThat(operator().create(Address.queue("orders"))).isTrue();
        assertThat(operator().create(Address.topic("prices"))).isTrue();
        broker.restart();

        assertThat(operator().create(Address.queue("orders"))).isFalse();
        assertThat(operator().topics(Window.FIRST).rows()).containsExactly(new TopicInfo("prices", true, 0, 0, 0));
        operator().delete(ORDERS_ID);
        operator().deleteTopic("prices");
        broker.restart();

        assertThat(operator().backlogs(BacklogQuery.ALL).rows()).isEmpty();
        assertThat(operator().topics(Window.FIRST).rows()).isEmpty();
    }

    @Test
    void aDeletedQueueTakesItsMessagesAndItsPauseWithIt() throws Exception {
        given(ORDERS, "old");
        broker.context().createProducer().setDeliveryDelay(3_600_000).send(ORDERS, "delayed");
        operator().pause(ORDERS_ID);

        operator().delete(ORDERS_ID);
        given(ORDERS, "new");
        broker.restart();

        assertThat(textsIn(ORDERS_ID)).containsExactly("new");
        assertThat(contentOf(ORDERS)).containsExactly("new");
    }

    @Test
    void whatIsInUseIsNotDeleted() throws Exception {
        given(ORDERS, "a");
        JMSContext context = broker.context(JMSContext.SESSION_TRANSACTED);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        next(consumer);
        broker.contextOf("shop").createDurableConsumer(PRICES, "audit").close();

        assertRefused(IN_USE, "has a consumer", () -> operator().delete(ORDERS_ID));
        consumer.close();
        assertRefused(IN_USE, "in a transaction", () -> operator().delete(ORDERS_ID));
        assertRefused(IN_USE, "has subscriptions", () -> operator().deleteTopic("prices"));
        operator().delete(AUDIT);
        assertRefused(INVALID_DESTINATION, "no topic 'prices'", () -> operator().deleteTopic("prices"));
    }

    @Test
    void aPauseHoldsMessagesBackFromAWaitingConsumerUntilItEnds() throws Exception {
        CompletableFuture<String> received = new CompletableFuture<>();
        broker.context().createConsumer(ORDERS).setMessageListener(message -> received.complete(textOf(message)));

        assertThat(operator().pause(ORDERS_ID)).isTrue();
        given(ORDERS, "a");

        assertThat(textsIn(ORDERS_ID)).containsExactly("a");
        assertThat(broker.context().createConsumer(ORDERS, "TRUE").receiveNoWait())
                .isNull();
        assertThat(received).isNotDone();
        assertThat(operator().resume(ORDERS_ID)).isTrue();
        assertThat(resultOf(received)).isEqualTo("a");
    }

    @Test
    void pausesAndTheirEndsOutlastARestart() throws Exception {
        broker.context().createConsumer(ORDERS);
        broker.contextOf("shop").createDurableConsumer(PRICES, "audit");
        operator().pause(ORDERS_ID);
        operator().pause(AUDIT);
        broker.restart();

        given(PRICES, "a");
        assertThat(broker.contextOf("shop")
                        .createDurableConsumer(PRICES, "audit")
                        .receiveNoWait())
                .isNull();
        assertThat(operator().overview().paused()).isEqualTo(2);
        operator().resume(AUDIT);
        broker.restart();

        assertThat(take(broker.contextOf("shop").createDurableConsumer(PRICES, "audit"), 1))
                .containsExactly("a");
        assertThat(operator().backlog(ORDERS_ID).paused()).isTrue();
    }

    @Test
    void eachChangeLeavesOneLineAndLookingLeavesNone() throws Exception {
        operator().create(Address.queue("orders"));
        operator().pause(ORDERS_ID);
        operator().pause(ORDERS_ID);
        textsIn(ORDERS_ID);
        assertRefused(
                INVALID_DESTINATION, "control characters", () -> operator().create(Address.queue("a\nb: done")));
        run(Job.purge(Selection.of(ORDERS_ID).withSelector("n\n= 1")));

        assertThat(audit.all())
                .containsExactly(
                        "anonymous from HERE: create queue 'orders': done",
                        "anonymous from HERE: pause queue 'orders': done",
                        "anonymous from HERE: pause queue 'orders': nothing to do",
                        "anonymous from HERE: create queue 'a b: done': refused. 'a b: done' cannot name a destination."
                                + " A name has from 1 to 1000 characters, and no control characters or unpaired surrogates.",
                        "anonymous from HERE: purge queue 'orders', selector 'n = 1': done, 0 changed, 0 skipped.");
    }

    @Test
    void aClosedLinkAdministersNothing() throws Exception {
        operator().create(Address.queue("orders"));
        Link link = broker.link();
        Administration administration = Administration.of(link);
        link.close();

        assertRefused(UNAVAILABLE, "closed", () -> administration.delete(ORDERS_ID));
    }
}

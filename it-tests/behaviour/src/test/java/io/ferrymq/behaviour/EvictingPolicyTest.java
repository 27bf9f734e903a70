package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.padded;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Administered;
import io.ferrymq.jms.destination.FerryQueue;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A full destination that makes room by giving up its oldest messages. */
class EvictingPolicyTest extends Administered {
    private static final Queue DEAD_ORDERS = new FerryQueue("DLQ.orders");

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

package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.jms.destination.FerryTopic;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueueTest extends Behaviour {
    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void deliversEachMessageOnceAndInOrder(int deliveryMode) {
        JMSContext context = broker.context();
        send(context.createProducer().setDeliveryMode(deliveryMode), ORDERS, numbered(50));

        assertThat(drain(context, ORDERS)).isEqualTo(numbered(50));
        assertThat(drain(context, ORDERS)).isEmpty();
    }

    @Test
    void keepsDestinationsApartByNameAndKind() {
        given(ORDERS, "order");
        given(new FerryQueue("Orders"), "other case");
        given(new FerryTopic("orders"), "other kind");

        assertThat(contentOf(ORDERS)).containsExactly("order");
    }

    @Test
    void wakesAConsumerThatIsWaiting() {
        JMSConsumer consumer = broker.context().createConsumer(ORDERS);
        Background<Message> receiving =
                Background.<Message>call(consumer::receive).awaitBlocked();

        given(ORDERS, "a");

        assertThat(textOf(receiving.result())).isEqualTo("a");
    }

    @Test
    void returnsNullWhenNothingComesInTime() {
        JMSConsumer consumer = broker.context().createConsumer(ORDERS);

        assertThat(consumer.receiveNoWait()).isNull();
        assertThat(consumer.receive(1)).isNull();
    }

    @Test
    void leavesNothingWaitingBehindAConsumerThatDoesNotReceive() {
        JMSConsumer idle = broker.context().createConsumer(ORDERS);
        assertThat(idle.receive(1)).isNull();
        given(ORDERS, "a", "b", "c");

        assertThat(take(broker.context().createConsumer(ORDERS), 3)).containsExactlyInAnyOrder("a", "b", "c");
    }

    @Test
    void countsNoAttemptForMessagesThatAClosedConsumerNeverSaw() {
        given(ORDERS, "a", "b", "c");
        try (JMSContext first = broker.context()) {
            next(first.createConsumer(ORDERS));
        }

        assertThat(takeCounted(broker.context().createConsumer(ORDERS), 2)).containsExactly("b#1", "c#1");
    }

    @Test
    void keepsPersistentMessagesAcrossRestartsUntilTheyAreConsumed() throws Exception {
        given(ORDERS, "a", "b", "c");
        broker.restart();
        assertThat(takeCounted(broker.context().createConsumer(ORDERS), 1)).containsExactly("a#1");
        given(ORDERS, "d");
        broker.restart();

        assertThat(contentOf(ORDERS)).containsExactly("b", "c", "d");
        broker.restart();
        assertThat(contentOf(ORDERS)).isEmpty();
    }

    @Test
    void dropsNonPersistentMessagesAtARestart() throws Exception {
        JMSContext context = broker.context();
        context.createProducer().setDeliveryMode(NON_PERSISTENT).send(ORDERS, "fleeting");
        send(context, ORDERS, "lasting");
        broker.restart();

        assertThat(contentOf(ORDERS)).containsExactly("lasting");
    }

    @Test
    void takesAnyScriptAndPunctuationInAName() throws Exception {
        Queue queue = new FerryQueue("../注文 #1/*?");
        given(queue, "a");
        broker.restart();

        assertThat(contentOf(queue)).containsExactly("a");
    }

    @Test
    void refusesANameThatIsMissingTooLongOrHasControlCharacters() {
        JMSContext context = broker.context();

        assertThatThrownBy(() -> context.createQueue(" ")).isInstanceOf(InvalidDestinationRuntimeException.class);
        for (Queue queue : Arrays.asList(null, context.createQueue("q".repeat(1001)), context.createQueue("a\nb"))) {
            assertThatThrownBy(() -> send(context, queue, "a"))
                    .isInstanceOf(InvalidDestinationRuntimeException.class)
                    .hasMessageNotContaining("\n");
            assertThatThrownBy(() -> context.createConsumer(queue))
                    .isInstanceOf(InvalidDestinationRuntimeException.class);
        }
    }
}

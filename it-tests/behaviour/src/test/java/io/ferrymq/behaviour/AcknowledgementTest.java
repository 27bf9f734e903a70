package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AcknowledgementTest extends Behaviour {
    @BeforeEach
    void fillTheQueue() {
        given(ORDERS, "a", "b", "c");
    }

    @ParameterizedTest
    @ValueSource(ints = {AUTO_ACKNOWLEDGE, DUPS_OK_ACKNOWLEDGE})
    void anAutomaticModeAcknowledgesWhatItHandsOver(int mode) throws Exception {
        take(broker.context(mode).createConsumer(ORDERS), 2);
        broker.restart();

        assertThat(contentOf(ORDERS)).containsExactly("c");
    }

    @Test
    void recoverBringsNothingBackThatWasAcknowledgedAutomatically() {
        JMSContext context = broker.context();
        JMSConsumer consumer = context.createConsumer(ORDERS);
        next(consumer);
        context.recover();

        assertThat(takeCounted(consumer, 2)).containsExactly("b#1", "c#1");
    }

    @Test
    void acknowledgingOneMessageCoversAllThatItsSessionHasDelivered() throws Exception {
        given(INVOICES, "invoice");
        JMSContext context = broker.context(CLIENT_ACKNOWLEDGE);
        JMSConsumer orders = context.createConsumer(ORDERS);
        Message first = next(orders);
        next(orders);
        next(context.createConsumer(INVOICES));

        first.acknowledge();
        broker.restart();

        assertThat(contentOf(ORDERS)).containsExactly("c");
        assertThat(contentOf(INVOICES)).isEmpty();
    }

    @Test
    void recoverStartsAgainAtTheFirstUnacknowledgedMessage() {
        JMSContext context = broker.context(CLIENT_ACKNOWLEDGE);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        next(consumer);
        context.acknowledge();
        next(consumer);

        context.recover();

        assertThat(takeCounted(consumer, 2)).containsExactly("b#2", "c#1");
    }

    @Test
    void aMessageCanBeAcknowledgedAfterItsConsumerHasClosed() throws Exception {
        Message message;
        try (JMSConsumer consumer = broker.context(CLIENT_ACKNOWLEDGE).createConsumer(ORDERS)) {
            message = next(consumer);
        }
        assertThat(contentOf(ORDERS)).containsExactly("b", "c");

        message.acknowledge();
        broker.restart();

        assertThat(contentOf(ORDERS)).isEmpty();
    }

    @Test
    void closingASessionGivesBackWhatItHasNotAcknowledged() {
        JMSContext context = broker.context(CLIENT_ACKNOWLEDGE);
        Message message = next(context.createConsumer(ORDERS));
        context.close();

        assertThatThrownBy(message::acknowledge).isInstanceOf(jakarta.jms.IllegalStateException.class);
        assertThat(takeCounted(broker.context().createConsumer(ORDERS), 3)).containsExactly("a#2", "b#1", "c#1");
    }

    @ParameterizedTest
    @ValueSource(ints = {CLIENT_ACKNOWLEDGE, SESSION_TRANSACTED})
    void deliveriesStayCountedAcrossRestarts(int mode) throws Exception {
        assertThat(takeCounted(broker.context(mode).createConsumer(ORDERS), 1)).containsExactly("a#1");
        broker.restart();
        assertThat(takeCounted(broker.context(mode).createConsumer(ORDERS), 2)).containsExactly("a#2", "b#1");
        broker.restart();
        assertThat(takeCounted(broker.context(mode).createConsumer(ORDERS), 3)).containsExactly("a#3", "b#2", "c#1");
    }

    @Test
    void redeliveryIsAtOnceInOrderAndWithoutLimit() {
        JMSContext context = broker.context(CLIENT_ACKNOWLEDGE);
        JMSConsumer consumer = context.createConsumer(ORDERS);

        for (int count = 1; count <= 25; count++) {
            assertThat(takeCounted(consumer, 2)).containsExactly("a#" + count, "b#" + count);
            context.recover();
        }
    }

    @Test
    void aForwardedRedeliveryStartsItsOwnCount() {
        JMSContext context = broker.context(CLIENT_ACKNOWLEDGE);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        next(consumer);
        context.recover();
        context.createProducer().send(INVOICES, next(consumer));

        assertThat(takeCounted(context.createConsumer(INVOICES), 1)).containsExactly("a#1");
    }

    @Test
    void acknowledgeMeansNothingInATransaction() throws JMSException {
        JMSContext context = broker.context(SESSION_TRANSACTED);
        next(context.createConsumer(ORDERS)).acknowledge();
        context.close();

        assertThat(contentOf(ORDERS)).containsExactly("a", "b", "c");
    }

    @Test
    void refusesAnUnknownMode() {
        assertThatThrownBy(() -> broker.context(42))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContainingAll("42", "AUTO_ACKNOWLEDGE");
    }
}

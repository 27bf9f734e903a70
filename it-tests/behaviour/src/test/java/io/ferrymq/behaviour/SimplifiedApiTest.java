package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static jakarta.jms.JMSContext.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import java.io.Serializable;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimplifiedApiTest extends Behaviour {
    private record Basket(int items) implements Serializable {}

    @Test
    void carriesEveryKindOfBodyAcrossARestart() throws Exception {
        JMSContext sender = broker.context();
        StreamMessage stream = sender.createStreamMessage();
        stream.writeLong(7);
        sender.createProducer()
                .send(ORDERS, "größer 🚢")
                .send(ORDERS, new byte[] {1, 2})
                .send(ORDERS, Map.of("quantity", 3))
                .send(ORDERS, new Basket(4))
                .send(ORDERS, stream)
                .send(ORDERS, sender.createMessage());
        broker.restart();

        JMSConsumer consumer = broker.context().createConsumer(ORDERS);
        assertThat(consumer.receiveBody(String.class)).isEqualTo("größer 🚢");
        assertThat(consumer.receiveBody(byte[].class)).containsExactly(1, 2);
        assertThat((Object) consumer.receiveBody(Map.class)).isEqualTo(Map.of("quantity", 3));
        assertThat(consumer.receiveBody(Basket.class)).isEqualTo(new Basket(4));
        assertThat(((StreamMessage) next(consumer)).readLong()).isEqualTo(7);
        assertThat(next(consumer).getBody(Object.class)).isNull();
    }

    @Test
    void deserializesAnApplicationsClassOnlyWhereItIsTrusted() throws JMSException {
        broker.context().createProducer().send(ORDERS, new Basket(1)).send(INVOICES, new Basket(2));
        JMSContext trusting = broker.closeLater(
                broker.factory("trustedPackages=io.ferrymq.behaviour").createContext());

        ObjectMessage untrusted = (ObjectMessage) next(broker.context().createConsumer(ORDERS));
        assertThatThrownBy(untrusted::getObject).hasMessageContainingAll("Basket", "trustedPackages");
        assertThat(((ObjectMessage) next(trusting.createConsumer(INVOICES))).getObject())
                .isEqualTo(new Basket(2));
    }

    @Test
    void aProducersHeadersAndPropertiesOverrideTheMessages() throws JMSException {
        JMSContext context = broker.context();
        Message message = context.createMessage();
        message.setStringProperty("colour", "red");
        message.setStringProperty("size", "small");
        message.setJMSType("own");
        context.createProducer()
                .setProperty("colour", "blue")
                .setJMSType("producer's")
                .send(ORDERS, message);

        Message received = next(context.createConsumer(ORDERS));
        assertThat(received.getStringProperty("colour")).isEqualTo("blue");
        assertThat(received.getStringProperty("size")).isEqualTo("small");
        assertThat(received.getJMSType()).isEqualTo("producer's");
    }

    @Test
    void askingForTheWrongBodyLeavesTheMessageUnseenInAnAutomaticMode() {
        given(ORDERS, "a", "b");
        JMSConsumer consumer = broker.context().createConsumer(ORDERS);

        assertThatThrownBy(() -> consumer.receiveBody(byte[].class)).isInstanceOf(MessageFormatRuntimeException.class);
        assertThat(takeCounted(consumer, 2)).containsExactly("a#1", "b#1");
    }

    @ParameterizedTest
    @ValueSource(ints = {CLIENT_ACKNOWLEDGE, SESSION_TRANSACTED})
    void askingForTheWrongBodyCountsAsADeliveryInTheOtherModes(int mode) {
        given(ORDERS, "a", "b");
        JMSContext context = broker.context(mode);
        JMSConsumer consumer = context.createConsumer(ORDERS);

        assertThatThrownBy(() -> consumer.receiveBody(byte[].class)).isInstanceOf(MessageFormatRuntimeException.class);
        assertThat(take(consumer, 1)).containsExactly("b");
        context.close();
        assertThat(takeCounted(broker.context().createConsumer(ORDERS), 1)).containsExactly("a#2");
    }

    @Test
    void aContextStartsWithItsFirstConsumerUnlessToldNotTo() {
        given(ORDERS, "a");
        JMSContext context = broker.context();
        context.setAutoStart(false);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        assertThat(consumer.receiveNoWait()).isNull();

        context.start();

        assertThat(take(consumer, 1)).containsExactly("a");
    }

    @Test
    void contextsShareAConnectionUntilTheLastOfThemCloses() {
        JMSContext first = broker.contextOf("shop");
        JMSContext second = broker.closeLater(first.createContext(SESSION_TRANSACTED));
        first.close();

        assertThatThrownBy(first::createProducer).isInstanceOf(IllegalStateRuntimeException.class);
        assertThat(second.getTransacted()).isTrue();
        assertThatThrownBy(() -> broker.contextOf("shop")).isInstanceOf(InvalidClientIDRuntimeException.class);
        second.close();
        assertThat(broker.contextOf("shop").getClientID()).isEqualTo("shop");
    }
}

package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import jakarta.jms.BytesMessage;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Messages and destinations that Ferry knows only by their standard interfaces. */
class OtherProvidersTest extends Behaviour {
    @Test
    void aMessageKeepsItsHeadersAndPropertiesAndLearnsThoseOfTheSend() throws JMSException {
        JMSContext context = broker.context();
        Message sent = foreign(Message.class, context.createMessage());
        sent.setJMSMessageID("ID:of-another-provider");
        sent.setJMSCorrelationID("basket");
        sent.setJMSType("order");
        sent.setJMSReplyTo((Queue) () -> "invoices");
        sent.setShortProperty("quantity", (short) 3);

        context.createProducer().setPriority(7).send(ORDERS, sent);

        Message received = next(context.createConsumer(ORDERS, "quantity = 3 AND JMSType = 'order'"));
        assertThat(received.getJMSCorrelationID()).isEqualTo("basket");
        assertThat(received.getJMSReplyTo()).isEqualTo(INVOICES);
        assertThat(received.getObjectProperty("quantity")).isEqualTo((short) 3);
        assertThat(sent.getJMSMessageID()).isEqualTo(received.getJMSMessageID()).doesNotContain("another");
        assertThat(sent.getJMSDestination()).isEqualTo(ORDERS);
        assertThat(sent.getJMSPriority()).isEqualTo(7);
    }

    @Test
    void everyKindOfBodyArrives() throws JMSException {
        JMSContext context = broker.context();
        BytesMessage bytes = context.createBytesMessage();
        bytes.writeBytes(new byte[] {1, 2});
        MapMessage map = context.createMapMessage();
        map.setChar("size", 'L');
        StreamMessage stream = context.createStreamMessage();
        stream.writeLong(5);

        context.createProducer()
                .send(ORDERS, foreign(TextMessage.class, context.createTextMessage("a")))
                .send(ORDERS, foreign(ObjectMessage.class, context.createObjectMessage(BigDecimal.TEN)))
                .send(ORDERS, foreign(BytesMessage.class, bytes))
                .send(ORDERS, foreign(MapMessage.class, map))
                .send(ORDERS, foreign(StreamMessage.class, stream));

        JMSConsumer consumer = context.createConsumer(ORDERS);
        assertThat(((TextMessage) next(consumer)).getText()).isEqualTo("a");
        assertThat(((ObjectMessage) next(consumer)).getObject()).isEqualTo(BigDecimal.TEN);
        assertThat(next(consumer).getBody(byte[].class)).containsExactly(1, 2);
        assertThat(next(consumer).getBody(Object.class)).isEqualTo(Map.of("size", 'L'));
        assertThat(((StreamMessage) next(consumer)).readObject()).isEqualTo(5L);
    }

    @Test
    void aQueueOrTopicIsTakenByItsName() {
        JMSConsumer subscriber = broker.context().createConsumer((Topic) () -> "prices");

        given((Queue) () -> "orders", "order");
        given(PRICES, "price");

        assertThat(contentOf(ORDERS)).containsExactly("order");
        assertThat(take(subscriber, 1)).containsExactly("price");
    }

    @Test
    void aTemporaryQueueCanBeNamedForTheReplyButNotSentTo() throws JMSException {
        JMSContext context = broker.context();
        TemporaryQueue theirs = foreign(TemporaryQueue.class, context.createTemporaryQueue());

        context.createProducer().setJMSReplyTo(theirs).send(ORDERS, "a");

        Queue replyTo = (Queue) next(context.createConsumer(ORDERS)).getJMSReplyTo();
        assertThat(replyTo.getQueueName()).isEqualTo(theirs.getQueueName());
        assertThatThrownBy(() -> given(theirs, "b")).isInstanceOf(InvalidDestinationRuntimeException.class);
    }

    /** Hides one of Ferry's objects behind a class that has nothing but the interface. */
    private static <T> T foreign(Class<T> kind, T hidden) {
        return kind.cast(Proxy.newProxyInstance(kind.getClassLoader(), new Class<?>[] {kind}, (proxy, method, args) -> {
            try {
                return method.invoke(hidden, args);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }));
    }
}

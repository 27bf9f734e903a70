package io.ferrymq.bridges;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.RouteInfo;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageProducer;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What crosses a bridge to a real provider, and what does not. The tests of one provider share both brokers. */
@ParameterizedClass
@EnumSource(Peer.class)
class ProvidersTest {
    private static PeerSide far;
    private static FerrySide near;
    private static Connection farConnection;
    private static Connection nearConnection;
    private static Session there;
    private static Session here;

    private final Peer peer;

    ProvidersTest(Peer peer) {
        this.peer = peer;
    }

    @BeforeParameterizedClassInvocation
    static void start(Peer peer, @TempDir Path directory) throws Exception {
        far = new PeerSide(peer, directory.resolve(peer + "-far"));
        far.start();
        near = FerrySide.bridgedTo(
                far,
                far.port(),
                directory.resolve(peer + "-near"),
                "push = queue:out, topic:prices.*",
                "pull = queue:in, queue:narrow, topic:prices.*",
                "maxMessageSize = 2MiB",
                "queue.narrow.maxMessages = 3");
        near.start();
        await().atMost(Traffic.PATIENCE)
                .untilAsserted(() -> assertThat(near.ask(Administration::bridges))
                        .allMatch(route -> route.state() == RouteInfo.State.UP));
        farConnection = far.connect();
        nearConnection = near.connect();
        farConnection.start();
        nearConnection.start();
        there = farConnection.createSession(false, Session.AUTO_ACKNOWLEDGE);
        here = nearConnection.createSession(false, Session.AUTO_ACKNOWLEDGE);
    }

    @AfterParameterizedClassInvocation(injectArguments = false)
    static void stop() throws Exception {
        try (Side first = far;
                Side second = near) {
            farConnection.close();
            nearConnection.close();
            near.terminate();
            System.out.println(second.output() + "\n" + first.output());
            assertThat(second.output()).contains("has stopped").doesNotContain("ARJUNA");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"out", "in"})
    void everyBodyCrosses(String queue) throws JMSException {
        Session from = sourceOf(queue);
        byte[] large = new byte[1 << 20];
        new Random(1).nextBytes(large);
        BytesMessage bytes = from.createBytesMessage();
        bytes.writeBytes(large);
        BytesMessage empty = from.createBytesMessage();
        empty.writeBytes(new byte[0]);
        MapMessage map = from.createMapMessage();
        map.setChar("letter", 'é');
        map.setBytes("bytes", new byte[] {1, 2});
        StreamMessage stream = from.createStreamMessage();
        stream.writeShort((short) 3);
        stream.writeString("three");

        assertThat(cross(queue, from.createTextMessage("grüß 🚢")).getBody(String.class))
                .isEqualTo("grüß 🚢");
        assertThat(((TextMessage) cross(queue, from.createTextMessage())).getText())
                .isNull();
        assertThat(cross(queue, bytes).getBody(byte[].class)).isEqualTo(large);
        assertThat(((BytesMessage) cross(queue, empty)).getBodyLength()).isZero();
        MapMessage crossedMap = (MapMessage) cross(queue, map);
        assertThat(crossedMap.getObject("letter")).isEqualTo('é');
        assertThat(crossedMap.getBytes("bytes")).containsExactly(1, 2);
        StreamMessage crossedStream = (StreamMessage) cross(queue, stream);
        assertThat(List.of(crossedStream.readObject(), crossedStream.readObject()))
                .isEqualTo(List.of((short) 3, "three"));
        assertThatThrownBy(crossedStream::readObject).isInstanceOf(MessageEOFException.class);
        assertThat(cross(queue, from.createMessage())).isNotInstanceOfAny(TextMessage.class, BytesMessage.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"out", "in"})
    void headersAndPropertiesCross(String queue) throws JMSException {
        Session from = sourceOf(queue);
        Map<String, Object> properties =
                Map.of("JMSXGroupID", "north", "JMSXGroupSeq", 2, "tiny", (byte) 1, "real", 1.5f, "yes", true);
        Message sent = from.createMessage();
        for (Map.Entry<String, Object> property : properties.entrySet()) {
            sent.setObjectProperty(property.getKey(), property.getValue());
        }
        sent.setJMSType("order");
        sent.setJMSCorrelationID("42");
        sent.setJMSReplyTo(from.createQueue("answers"));
        from.createProducer(from.createQueue(queue)).send(sent, DeliveryMode.NON_PERSISTENT, 7, 3_600_000);

        Message crossed = next(targetOf(queue), queue);

        for (Map.Entry<String, Object> property : properties.entrySet()) {
            assertThat(crossed.getObjectProperty(property.getKey())).isEqualTo(property.getValue());
        }
        assertThat(crossed.getJMSType()).isEqualTo("order");
        assertThat(crossed.getJMSCorrelationID()).isEqualTo("42");
        assertThat(((Queue) crossed.getJMSReplyTo()).getQueueName()).isEqualTo("answers");
        assertThat(crossed.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
        assertThat(crossed.getJMSPriority()).isEqualTo(7);
        assertThat(crossed.getJMSExpiration()).isBetween(sent.getJMSExpiration(), sent.getJMSExpiration() + 10_000);
        assertThat(crossed.getStringProperty("JMS_FerryOriginalMessageID")).isEqualTo(sent.getJMSMessageID());
        assertThat(crossed.getLongProperty("JMS_FerryOriginalTimestamp")).isEqualTo(sent.getJMSTimestamp());
    }

    @Test
    void anObjectAndAnOversizedBodyStayWholeWithTheirProviderAsDeadLetters() throws JMSException {
        String object = "an object ".repeat(30_000);
        byte[] oversized = new byte[3 << 20];
        new Random(2).nextBytes(oversized);
        BytesMessage bytes = there.createBytesMessage();
        bytes.writeBytes(oversized);
        MessageProducer producer = there.createProducer(there.createQueue("in"));
        producer.send(there.createObjectMessage(object));
        producer.send(bytes);

        assertThat(cross("in", there.createTextMessage("next")).getBody(String.class))
                .isEqualTo("next");
        assertThat(((ObjectMessage) next(there, "DLQ.in")).getObject()).isEqualTo(object);
        assertThat(next(there, "DLQ.in").getBody(byte[].class)).isEqualTo(oversized);
    }

    @Test
    void aTopicThatIsBridgedBothWaysDoesNotEcho() throws JMSException {
        try (MessageConsumer nearby = here.createConsumer(here.createTopic("prices.tea"));
                MessageConsumer distant = there.createConsumer(there.createTopic("prices.tea"))) {
            for (Session from : List.of(here, there, here, there, here)) {
                String text = UUID.randomUUID().toString();
                from.createProducer(from.createTopic("prices.tea")).send(from.createTextMessage(text));
                for (MessageConsumer consumer : List.of(nearby, distant)) {
                    assertThat(consumer.receive(Traffic.PATIENCE.toMillis()).getBody(String.class))
                            .isEqualTo(text);
                }
            }
        }
    }

    @Test
    void aFullQueueHereLosesNothingThere() throws Exception {
        Traffic.send(far, "narrow", 0, 12);
        await().atMost(Traffic.PATIENCE).until(() -> near.output().contains("maxMessages"));

        try (MessageConsumer consumer = here.createConsumer(here.createQueue("narrow"))) {
            for (int number = 0; number < 12; number++) {
                assertThat(((BytesMessage) consumer.receive(Traffic.PATIENCE.toMillis())).readInt())
                        .as("from %s", peer)
                        .isEqualTo(number);
            }
        }
    }

    private static Session sourceOf(String queue) {
        return queue.equals("out") ? here : there;
    }

    private static Session targetOf(String queue) {
        return queue.equals("out") ? there : here;
    }

    private static Message cross(String queue, Message message) throws JMSException {
        Session from = sourceOf(queue);
        from.createProducer(from.createQueue(queue)).send(message);
        return next(targetOf(queue), queue);
    }

    private static Message next(Session session, String queue) throws JMSException {
        try (MessageConsumer consumer = session.createConsumer(session.createQueue(queue))) {
            Message message = consumer.receive(Traffic.PATIENCE.toMillis());
            assertThat(message).as("a message in %s", queue).isNotNull();
            if (message instanceof BytesMessage bytes) {
                // Artemis streams a large body through its consumer.
                bytes.readBytes(new byte[(int) bytes.getBodyLength()]);
                bytes.reset();
            }
            return message;
        }
    }
}

package io.ferrymq.behaviour.stomp;

import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static io.ferrymq.behaviour.network.Rig.PRICES;
import static io.ferrymq.behaviour.stomp.StompClient.TO_ORDERS;
import static io.ferrymq.behaviour.stomp.StompClient.TO_PRICES;
import static io.ferrymq.behaviour.stomp.StompClient.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.protocol.link.BrokerException;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.ByteArrayInputStream;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How frames and messages become each other. */
class StompMessagesTest extends StompBehaviour {
    private JMSContext java;

    @BeforeEach
    void startBroker() throws BrokerException {
        start();
        java = rig.direct().context();
    }

    @Test
    void aFrameBecomesAPersistentTextMessageWithItsHeaders() throws Exception {
        long expires = System.currentTimeMillis() + 600_000;
        connect()
                .send(
                        "grüß 🚢",
                        TO_ORDERS,
                        "priority:7",
                        "expires:" + expires,
                        "correlation-id:c-1",
                        "type:order",
                        "reply-to:/topic/prices",
                        "JMSXGroupID:g",
                        "JMSXGroupSeq:3",
                        "content-type:text/plain",
                        "odd\\cname:a\\cb\\\\c\\nd\\re:f 🚢 ",
                        "twice:first",
                        "twice:second",
                        "redelivered:true",
                        "message-id:forged");

        TextMessage message = (TextMessage) nextOrder();

        assertThat(message.getText()).isEqualTo("grüß 🚢");
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
        assertThat(message.getJMSPriority()).isEqualTo(7);
        assertThat(message.getJMSExpiration()).isEqualTo(expires);
        assertThat(message.getJMSCorrelationID()).isEqualTo("c-1");
        assertThat(message.getJMSType()).isEqualTo("order");
        assertThat(message.getJMSReplyTo()).isEqualTo(PRICES);
        assertThat(propertiesOf(message))
                .isEqualTo(Map.of(
                        "JMSXGroupID", "g",
                        "JMSXGroupSeq", 3,
                        "JMSXDeliveryCount", 1,
                        "content_type", "text/plain",
                        "odd:name", "a:b\\c\nd\re:f 🚢 ",
                        "twice", "first"));
    }

    @Test
    void aLengthMakesBytesUnlessAHeaderSaysText() throws Exception {
        StompClient client = connect();
        client.send("a\0b", TO_ORDERS, "content-length:3", "persistent:false");
        Message bytes = nextOrder();
        client.send("a\0b", TO_ORDERS, "content-length:3", "amq-msg-type:text");
        client.send("c", TO_ORDERS, "amq-msg-type:BYTES");
        client.send("", TO_ORDERS);

        assertThat(bytes.getBody(byte[].class)).containsExactly('a', 0, 'b');
        assertThat(bytes.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
        assertThat(nextOrder().getBody(String.class)).isEqualTo("a\0b");
        assertThat(nextOrder().getBody(byte[].class)).containsExactly('c');
        assertThat(nextOrder().getBody(String.class)).isEmpty();
    }

    @Test
    void aMessageBecomesAFrameThatNoPropertyCanForge() throws Exception {
        TextMessage sent = java.createTextMessage("grüß");
        java.createProducer()
                .setPriority(2)
                .setJMSCorrelationID("c:1")
                .setJMSType("order")
                .setJMSReplyTo(INVOICES)
                .setProperty("amount", 12.5)
                .setProperty("content_type", "text/csv")
                .setProperty("destination", "/queue/forged")
                .setProperty("redelivered", true)
                .setProperty("note", "a\n\nb\0MESSAGE")
                .send(ORDERS, sent);

        Reply frame = subscriber(TO_ORDERS).receive();

        assertThat(frame.text()).isEqualTo("grüß");
        assertThat(frame.headers())
                .isEqualTo(Map.ofEntries(
                        Map.entry("subscription", "1"),
                        Map.entry("destination", "/queue/orders"),
                        Map.entry("message-id", sent.getJMSMessageID().replace(":", "\\c")),
                        Map.entry("timestamp", Long.toString(sent.getJMSTimestamp())),
                        Map.entry("expires", "0"),
                        Map.entry("priority", "2"),
                        Map.entry("persistent", "true"),
                        Map.entry("correlation-id", "c\\c1"),
                        Map.entry("type", "order"),
                        Map.entry("reply-to", "/queue/invoices"),
                        Map.entry("amount", "12.5"),
                        Map.entry("content-type", "text/csv"),
                        Map.entry("note", "a\\n\\nb\uFFFDMESSAGE")));
    }

    @Test
    void everyKindOfBodyReachesASubscriber() throws Exception {
        StreamMessage stream = java.createStreamMessage();
        stream.writeInt(1);
        stream.writeBytes(new byte[] {1, 2});
        java.createProducer()
                .send(ORDERS, new byte[] {0, -1})
                .send(ORDERS, "a\0b")
                .send(ORDERS, Map.<String, Object>of("n", 5))
                .send(ORDERS, stream)
                .send(ORDERS, (Serializable) 42)
                .send(ORDERS, (String) null)
                .send(ORDERS, java.createMessage());

        List<Reply> frames = subscriber(TO_ORDERS).receive(7);

        assertThat(frames.get(0).bytes()).containsExactly(0, -1);
        assertThat(frames.get(1).text()).isEqualTo("a\0b");
        assertThat(frames.get(1).headers()).containsEntry("amq-msg-type", "text");
        assertThat(frames.get(2).text()).isEqualTo("{\"n\":5}");
        assertThat(frames.get(2).headers()).containsEntry("content-type", "application/json");
        assertThat(frames.get(3).text()).isEqualTo("[1,\"AQI=\"]");
        assertThat(new ObjectInputStream(new ByteArrayInputStream(frames.get(4).bytes())).readObject())
                .isEqualTo(42);
        assertThat(frames.subList(5, 7)).extracting(Reply::text).containsOnly("");
        assertThat(frames)
                .extracting(frame -> frame.header("ferry-body-type"))
                .containsExactly(null, null, "map", "stream", "object", null, null);
    }

    @Test
    void largeBodiesTravelWholeWithAndWithoutALength() throws Exception {
        String large = Texts.padded("large", 3 << 20);
        StompClient client = subscriber(TO_ORDERS);

        client.send(large, TO_ORDERS);
        client.send(large, TO_ORDERS, "content-length:" + large.length());
        client.send("small", TO_ORDERS);

        assertThat(client.texts(3).equals(List.of(large, large, "small"))).isTrue();
    }

    @Test
    void versionOneZeroHasNoEscapesAndNeedsNoIds() throws Exception {
        StompClient client = stranger();
        client.write("CONNECT\n\n\0\n");
        assertThat(client.expect("CONNECTED").headers()).containsEntry("version", "1.0");
        client.send("a", "destination: /queue/orders", "path: C:\\temp");
        client.call("SUBSCRIBE", TO_ORDERS, "ack:client");

        Reply message = client.receive();
        client.call("ACK", "message-id:" + message.header("message-id"));
        client.call("UNSUBSCRIBE", TO_ORDERS);

        assertThat(message.headers()).containsEntry("path", "C:\\temp").doesNotContainKeys("subscription", "ack");
        assertThat(message.header("message-id")).startsWith("ID:");
        assertThat(rig.direct().contentOf(ORDERS)).isEmpty();
    }

    @Test
    void whatAnOlderVersionCannotSpellIsReplaced() throws Exception {
        List<StompClient> older = List.of(connect("accept-version:1.0"), connect("accept-version:1.1"));
        for (StompClient client : older) {
            client.call("SUBSCRIBE", "id:1", TO_PRICES);
        }

        connect().send("a", TO_PRICES, "a\\cb:c\\nd\\re\\cf");

        assertThat(older.get(0).receive().headers()).containsEntry("a\\cb", "c\\nd e:f");
        assertThat(older.get(1).receive().headers()).containsEntry("a\\cb", "c\\nd e\\cf");
    }

    @Test
    void versionOneZeroUnsubscribesByDestinationWhatItGaveAnId() throws Exception {
        StompClient client = connect("accept-version:1.0");
        client.call("SUBSCRIBE", TO_ORDERS, "id:1");
        client.call("SUBSCRIBE", TO_PRICES, "id:2");

        client.call("UNSUBSCRIBE", TO_PRICES);

        client.send("price", TO_PRICES);
        client.send("order", TO_ORDERS);
        assertThat(client.receive().text()).isEqualTo("order");
    }

    @Test
    void aLateAckByMessageIdTakesNothingFromAnotherSubscription() throws Exception {
        StompClient client = connect("accept-version:1.1");
        client.call("SUBSCRIBE", TO_ORDERS, "id:old", "ack:client-individual");
        client.send("unfinished", TO_ORDERS);
        client.send("finished", TO_ORDERS);
        String id = "message-id:" + client.receive(2).get(1).header("message-id");
        client.call("UNSUBSCRIBE", "id:old");
        client.call("SUBSCRIBE", TO_ORDERS, "id:new", "ack:client");
        client.receive(2);

        client.tell("ACK", id, "subscription:old");

        client.disconnect();
        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("unfinished", "finished");
    }

    @Test
    void noHeaderPassesForTheBrokersOwnWithAClientThatStripsSpaces() throws Exception {
        connect().send("a", TO_ORDERS, " content-length:9", "redelivered :true", " :blank", "browser:end");
        connect().send("b", TO_ORDERS, "browser:lynx");

        StompClient client = subscriber(TO_ORDERS, "browser:true");

        assertThat(client.receive().headers().keySet())
                .map(String::strip)
                .doesNotContain("content-length", "redelivered", "", "browser");
        assertThat(client.receive().header("browser")).isEqualTo("lynx");
    }

    @Test
    void versionOneOneAcknowledgesByMessageIdAndSubscription() throws Exception {
        StompClient client = connect("accept-version:1.0, 1.1,2.0");
        client.call("SUBSCRIBE", TO_PRICES, "id:a", "ack:client");
        client.call("SUBSCRIBE", TO_PRICES, "id:b", "ack:client");
        client.send("p", TO_PRICES);
        String id = "message-id:" + client.receive(2).get(0).header("message-id");

        client.call("NACK", id, "subscription:b");
        client.call("ACK", id, "subscription:a");

        assertThat(client.receive().headers())
                .containsEntry("subscription", "b")
                .doesNotContainKey("ack");
    }

    @Test
    void framesMayFollowTheLogInAtOnceWithCarriageReturnsAndHeartBeatsBetween() throws Exception {
        StompClient client = stranger();
        String frames = "\n\n" + frame("STOMP", "", "accept-version:1.2") + "\n\n" + frame("SEND", "a", TO_ORDERS)
                + "\n" + frame("SEND", "b", "destination:orders") + frame("DISCONNECT", "", "receipt:bye");

        for (byte next : frames.replace("\n", "\r\n").getBytes(UTF_8)) {
            client.write(new byte[] {next});
        }

        client.expect("CONNECTED");
        assertThat(client.expect("RECEIPT").header("receipt-id")).isEqualTo("bye");
        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("a", "b");
    }

    @Test
    void aRetryWithTheSameKeyMakesNoSecondMessage() throws Exception {
        connect().send("a", TO_ORDERS, "Idempotency-Key:k");
        connect().send("a", TO_ORDERS, "idempotency-key:k");

        assertThat(nextOrder().getStringProperty("JMS_FerryIdempotencyKey")).isEqualTo("k");
        assertThat(rig.direct().contentOf(ORDERS)).isEmpty();
    }

    @Test
    void aNewKeyGuardsASendWhoseOtherHeadersAreCopiedFromAMessage() throws Exception {
        String[] headers = {TO_ORDERS, "Idempotency-Key:new", "JMS_FerryIdempotencyKey:old", "JMS_FerryUsedKey:old"};
        StompClient client = connect();

        client.send("a", headers);
        client.send("a", headers);

        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("a");
    }

    @Test
    void aConnectionsSelectorsShareALimit() throws Exception {
        String selector = "selector:note = '" + "n".repeat(240_000) + "'";
        StompClient client = connect();
        for (int id = 1; id <= 8; id++) {
            client.call("SUBSCRIBE", TO_PRICES, "id:" + id, selector);
        }
        client.call("UNSUBSCRIBE", "id:1");
        client.call("SUBSCRIBE", TO_PRICES, "id:1", selector);

        client.tell("SUBSCRIBE", TO_PRICES, "id:9", selector, "receipt:9");

        client.assertRefused("selectors may have 2000000 characters");
    }

    @Test
    void aMessageCanBePutOffOrExpire() throws Exception {
        StompClient client = subscriber(TO_ORDERS);

        client.send("later", TO_ORDERS, "AMQ_SCHEDULED_DELAY:600000");
        client.send("expired", TO_ORDERS, "expires:1");
        client.send("soon", TO_ORDERS, "AMQ_SCHEDULED_DELAY:20");

        assertThat(client.receive().text()).isEqualTo("soon");
    }

    @Test
    void aReplyFindsATemporaryQueueAndIsDroppedOnceThatHasGone() throws Exception {
        StompClient requester = subscriber("destination:/temp-queue/answers");
        StompClient responder = subscriber(TO_ORDERS);
        requester.send("ask", TO_ORDERS, "reply-to:/temp-queue/answers");
        requester.send("ask Java", "destination:/queue/invoices", "reply-to:/temp-queue/answers");
        String replyTo = responder.receive().header("reply-to");

        responder.send("from STOMP", "destination:" + replyTo);
        java.createProducer().send(Texts.next(java.createConsumer(INVOICES)).getJMSReplyTo(), "from Java");

        assertThat(replyTo).startsWith("/remote-temp-queue/");
        assertThat(requester.receive(2))
                .allMatch(reply -> reply.header("destination").equals("/temp-queue/answers"))
                .extracting(Reply::text)
                .containsExactly("from STOMP", "from Java");
        requester.disconnect();
        responder.send("too late", "destination:" + replyTo);
        responder.tell("SUBSCRIBE", "id:2", "destination:" + replyTo);
        responder.assertRefused("TEMP.");
    }

    @Test
    void aReplyToThatIsNoDestinationIsPassedOn() throws Exception {
        StompClient client = subscriber(TO_ORDERS);

        client.send("a", TO_ORDERS, "reply-to:worker-7");

        assertThat(client.receive().header("reply-to")).isEqualTo("worker-7");
    }

    private Message nextOrder() {
        try (JMSConsumer consumer = java.createConsumer(ORDERS)) {
            return Texts.next(consumer);
        }
    }

    private static Map<String, Object> propertiesOf(Message message) throws JMSException {
        Map<String, Object> properties = new HashMap<>();
        for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            properties.put(name, message.getObjectProperty(name));
        }
        return properties;
    }
}

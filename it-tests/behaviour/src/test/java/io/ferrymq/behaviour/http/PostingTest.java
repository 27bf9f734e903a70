package io.ferrymq.behaviour.http;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.http.Web.assertRefused;
import static io.ferrymq.behaviour.http.Web.bodyOf;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.jms.destination.FerryQueue;
import io.ferrymq.server.json.Json;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Sending with POST. {@link OpenApiTest} has the headers and the statuses. */
class PostingTest {
    private static final String ORDERS = "/queues/orders/messages";
    private static final String FORM = "application/x-www-form-urlencoded";
    private static final byte[] NOT_TEXT = {(byte) 0xFF, 0, (byte) 0xC3};

    record Receipt(String messageId, boolean duplicate) {}

    @RegisterExtension
    final Rig rig = new Rig();

    @Test
    void aPlainPostIsAPersistentMessageThatABeanCanCopy() throws Exception {
        Web web = Web.start(rig).with("TraceParent", "00-trace");
        JMSConsumer subscriber = rig.direct().context().createConsumer(Rig.PRICES);

        Receipt receipt = receiptIn(web.post("/topics/prices/messages", "{\"price\": 3}"));

        Message message = next(subscriber);
        assertThat(receipt).isEqualTo(new Receipt(message.getJMSMessageID(), false));
        assertThat(textOf(message)).isEqualTo("{\"price\": 3}");
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
        assertThat(message.getJMSPriority()).isEqualTo(Message.DEFAULT_PRIORITY);
        assertThat(message.getJMSExpiration()).isZero();
        Message copy = rig.direct().context().createMessage();
        for (var names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            copy.setObjectProperty(name, message.getObjectProperty(name));
        }
        assertThat(copy.getStringProperty("content_type")).isEqualTo("application/json");
        assertThat(copy.getStringProperty("traceparent")).isEqualTo("00-trace");
    }

    @Test
    void theContentTypeDecidesBetweenTextAndBytes() throws Exception {
        Web web = Web.start(rig);
        JMSConsumer consumer = rig.direct().context().createConsumer(Rig.ORDERS);
        String text = "größe=1+2%20";
        Map<String, byte[]> texts = Map.of(
                "",
                text.getBytes(UTF_8),
                FORM,
                text.getBytes(UTF_8),
                "Application/LD+JSON",
                text.getBytes(UTF_8),
                "text/csv",
                ("\uFEFF" + text).getBytes(UTF_8),
                "text/plain; charset=\"ISO-8859-1\"",
                text.getBytes(ISO_8859_1),
                "application/xml;charset=utf-16",
                text.getBytes(UTF_16));
        Map<String, byte[]> bytes = Map.of(
                "",
                NOT_TEXT,
                FORM,
                NOT_TEXT,
                "application/octet-stream",
                text.getBytes(UTF_8),
                "image/png; charset=utf-8",
                NOT_TEXT);

        for (Map.Entry<String, byte[]> body : texts.entrySet()) {
            receiptIn(post(web, body.getKey(), body.getValue()));
            Message message = next(consumer);
            assertThat(textOf(message)).as(body.getKey()).isEqualTo(text);
            assertThat(String.valueOf(message.getStringProperty("content_type")))
                    .doesNotContain("charset", FORM);
        }
        for (Map.Entry<String, byte[]> body : bytes.entrySet()) {
            receiptIn(post(web, body.getKey(), body.getValue()));
            assertThat(((BytesMessage) next(consumer)).getBody(byte[].class)).isEqualTo(body.getValue());
        }
        assertRefused(post(web, "text/plain", NOT_TEXT), 400, "not text in UTF-8");
        assertRefused(post(web, "text/plain; charset=morse", NOT_TEXT), 415, "'morse'");
    }

    @Test
    void namesHeadersAndPropertiesKeepTheirTextAndType() throws Exception {
        Web web = Web.start(rig);
        String head = "POST /queues/a+b%2Fgr%C3%B6ße%20x/messages HTTP/1.1\nHost: localhost\nConnection: close\n"
                + "ferry-type: ⛴\nFerry-Properties: {\"orderId\": 5000000000, \"rate\": 1e2, \"big\": true,"
                + " \"note\": \"\\u00e9\\n\", \"none\": null}\n";

        assertThat(web.raw(new String(head.getBytes(UTF_8), ISO_8859_1) + "Ferry-Correlation-Id: café\n\n"))
                .startsWith("HTTP/1.1 201");

        Message message = next(rig.direct().context().createConsumer(new FerryQueue("a+b/größe x")));
        assertThat(message.getJMSType()).isEqualTo("⛴");
        assertThat(message.getJMSCorrelationID()).isEqualTo("café");
        assertThat(message.getObjectProperty("orderId")).isEqualTo(5_000_000_000L);
        assertThat(message.getObjectProperty("rate")).isEqualTo(100.0);
        assertThat(message.getObjectProperty("big")).isEqualTo(true);
        assertThat(message.getObjectProperty("note")).isEqualTo("é\n");
        assertThat(message.propertyExists("none")).isTrue();
    }

    @Test
    void aWrongRequestIsToldWhyAndSendsNothing() throws Exception {
        Web web = Web.start(rig);
        Map<String, String> headers = Map.ofEntries(
                Map.entry("Ferry-Priorty: 1", "no header 'Ferry-Priorty'"),
                Map.entry("Ferry-Persistent: yes", "one of false, true"),
                Map.entry("Ferry-Time-To-Live: -1", "Ferry-Time-To-Live is '-1'"),
                Map.entry("Ferry-Delay: 999999999999999d", "Ferry-Delay is"),
                Map.entry("Ferry-Reply-To: replies", "/queues/NAME"),
                Map.entry("Ferry-Reply-To: /queues/%20", "cannot name a destination"),
                Map.entry("Ferry-Type: a\nFERRY-TYPE: b", "only once"),
                Map.entry("Idempotency-Key:", "from 1 to 255"),
                Map.entry("Idempotency-Key: \"open", "double quotes"),
                Map.entry("Ferry-Properties: region=eu", "malformed: a mistake at line 1"),
                Map.entry("Ferry-Properties: [1]", "JSON object"),
                Map.entry("Ferry-Properties: " + "[".repeat(20_000), "malformed"),
                Map.entry("Ferry-Properties: {\"a\": [1]}", "'a' must be"),
                Map.entry("Ferry-Properties: {\"a-b\": 1}", "Java identifier"),
                Map.entry("Ferry-Properties: {\"a\": 99999999999999999999}", "too large"),
                Map.entry("Ferry-Properties: {\"JMS_FerryUsedKey\": \"1\"}", "Idempotency-Key"),
                Map.entry("Content-Length: 1\nContent-Length: 2", "not HTTP/1.1"),
                Map.entry("Transfer-Encoding: chunked\n\nzz", "not HTTP/1.1"));
        Map<String, String> paths = Map.of(
                "/queues//messages",
                "cannot name a destination",
                "/queues/a%0Ab/messages",
                "control characters",
                "/queues/%zz/messages",
                "percent-encoded",
                "/queues/%FF/messages",
                "percent-encoded",
                "/topics/prices.*/messages",
                "wildcards",
                ORDERS + "?priority=9",
                "no query");

        headers.forEach((header, why) -> assertProblem(web, ORDERS, header, 400, why));
        paths.forEach((path, why) -> assertProblem(web, path, "Accept: */*", 400, why));
        assertProblem(web, "/queues/orders", "Accept: */*", 404, "nothing at '/queues/orders'. Messages go to");
        assertProblem(web, ORDERS, "Transfer-Encoding: gzip, chunked\n\n0", 501, "chunked");
        assertRefused(web.get(ORDERS), 405, "takes POST");
        try (Socket quitter = web.connect()) {
            write(quitter, "POST " + ORDERS + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nhalf");
        }

        receiptIn(web.post(ORDERS, "sound"));
        assertThat(rig.direct().contentOf(Rig.ORDERS)).containsExactly("sound");
    }

    @Test
    void aPageOfAnotherSiteCannotPost() throws Exception {
        Web web = Web.start(rig);

        for (String origin : List.of("http://other.invalid", "http://localhost:1", "null")) {
            assertRefused(post(web.with("Origin", origin), "text/plain", new byte[1]), 403, origin);
        }
        assertRefused(post(web.with("Sec-Fetch-Site", "cross-site"), FORM, new byte[1]), 403, "another site");
        assertThat(web.raw("POST " + ORDERS + " HTTP/1.1\nHost: rebound.invalid\nOrigin: http://rebound.invalid\n"
                        + "Connection: close\n\n"))
                .startsWith("HTTP/1.1 421");

        assertThat(rig.direct().contentOf(Rig.ORDERS)).isEmpty();
    }

    @Test
    void aRetryGetsTheOriginalsIdEvenAfterAKillAndJavaSharesItsKey() throws Exception {
        BrokerProcess broker = rig.process("--http", "127.0.0.1:0").start();
        Receipt first = receiptIn(Web.of(broker).with("Idempotency-Key", "a\"b").post(ORDERS, "order"));

        broker.killAndRestart();

        assertThat(receiptIn(
                        Web.of(broker).with("Idempotency-Key", "\"a\\\"b\"").post(ORDERS, "order")))
                .isEqualTo(new Receipt(first.messageId(), true));
        rig.client(broker.url())
                .context()
                .createProducer()
                .setProperty("JMS_FerryIdempotencyKey", "a\"b")
                .send(Rig.ORDERS, "order");
        assertThat(rig.client(broker.url()).contentOf(Rig.ORDERS)).containsExactly("order");
    }

    @Test
    void aLargeBodyMayComeInChunksOrAfterLeaveToSendIt() throws Exception {
        Web web = Web.start(rig, "maxMessageSize=2MiB");
        JMSConsumer consumer = rig.direct().context().createConsumer(Rig.ORDERS);
        byte[] body = new byte[2_000_000];
        new Random(1).nextBytes(body);

        for (HttpRequest.Builder request : List.of(
                web.request(ORDERS).expectContinue(true).POST(HttpRequest.BodyPublishers.ofByteArray(body)),
                chunked(web, body))) {
            receiptIn(web.send(request, HttpResponse.BodyHandlers.ofString()));
            assertThat(next(consumer).getBody(byte[].class)).isEqualTo(body);
        }
        assertRefused(
                web.send(chunked(web, new byte[3 << 20]), HttpResponse.BodyHandlers.ofString()), 413, "2097152 bytes");
        assertProblem(web, ORDERS, "Expect: 100-continue\nContent-Length: 3000000", 413, "2097152 bytes");
    }

    @Test
    void manyLargeBodiesAtOnceFitInASmallHeap() throws Exception {
        BrokerProcess broker =
                rig.process("--http", "127.0.0.1:0").withHeap("96m").start();
        Web web = Web.of(broker);
        byte[] body = new byte[5 << 20];

        List<Background<Receipt>> posts = Stream.generate(
                        () -> Background.call(() -> receiptIn(post(web, "application/octet-stream", body))))
                .limit(24)
                .toList();

        assertThat(posts.stream().map(Background::result)).doesNotHaveDuplicates();
        assertThat(bodyOf(web.get("/api/backlog?name=orders"))).contains("\"depth\":24");
    }

    @Test
    void aCrowdOfPostersIsServedInOrderAndLeavesRoomForAProbe() throws Exception {
        Web web = Web.start(rig);
        List<String> texts = numbered(300);
        List<Socket> posters = new ArrayList<>();
        for (int poster = 0; poster < texts.size(); poster++) {
            posters.add(rig.closeLater(web.connect()));
        }

        for (int poster = texts.size() - 1; poster >= 0; poster--) {
            write(posters.get(poster), request(texts.get(poster), "a") + request(texts.get(poster), "b"));
        }
        for (Socket poster : posters) {
            assertThat(new String(poster.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 201");
        }

        assertThat(bodyOf(web.get("/health"))).contains("OK");
        JMSConsumer consumer = rig.direct().context().createConsumer(Rig.ORDERS);
        List<String> received = Texts.take(consumer, 2 * texts.size());
        texts.forEach(text -> assertThat(received).containsSubsequence(text + "a", text + "b"));
    }

    private static String request(String poster, String text) {
        return "POST " + ORDERS + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + (poster + text).length()
                + "\r\n\r\n" + poster + text;
    }

    private static void write(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    private static HttpRequest.Builder chunked(Web web, byte[] body) {
        return web.request(ORDERS).POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)));
    }

    private static HttpResponse<String> post(Web web, String contentType, byte[] body) {
        Web typed = contentType.isEmpty() ? web : web.with("Content-Type", contentType);
        return web.send(
                typed.request(ORDERS).POST(HttpRequest.BodyPublishers.ofByteArray(body)),
                HttpResponse.BodyHandlers.ofString());
    }

    private static Receipt receiptIn(HttpResponse<String> answer) {
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(201);
        return Json.read(answer.body(), Receipt.class);
    }

    private static void assertProblem(Web web, String path, String headers, int status, String why) {
        String request = "POST " + path + " HTTP/1.1\nHost: localhost\nConnection: close\n" + headers + "\n\n";
        assertThat(assertDoesNotThrow(() -> web.raw(request)))
                .startsWith("HTTP/1.1 " + status)
                .contains("application/problem+json", why);
    }
}

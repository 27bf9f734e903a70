package io.ferrymq.behaviour.stomp;

import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static io.ferrymq.behaviour.stomp.StompClient.TO_ORDERS;
import static io.ferrymq.behaviour.stomp.StompClient.TO_PRICES;
import static io.ferrymq.behaviour.stomp.StompClient.frame;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Texts;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What is wrong gets an ERROR that names the cause, and costs nobody else anything. */
class StompBadFramesTest extends StompBehaviour {
    private static final long SEED = 61613;

    @Test
    void eachMistakeIsNamedAndOnlyWhatCameBeforeItTakesEffect() throws Exception {
        start("maxMessageSize=64KiB");
        Map<String, String> mistakes = new LinkedHashMap<>();
        mistakes.put("send\n", "'send' is not a command");
        mistakes.put("x".repeat(2000), "a line that is a command");
        mistakes.put(frame("MESSAGE", ""), "is not a command");
        mistakes.put(frame("CONNECT", ""), "connected already");
        mistakes.put("\0", "where a command should be");
        mistakes.put("SEND\n" + TO_ORDERS + "\n\0", "must end with an empty line");
        mistakes.put(frame("SEND", "", "no colon"), "'no colon' is not a header");
        mistakes.put(frame("SEND", "", ":nameless"), "is not a header");
        mistakes.put(frame("SEND", "", "path:C\\temp"), "begins no escape");
        mistakes.put(frame("SEND", "", "path:end\\"), "begins no escape");
        mistakes.put(frame("SEND", "", "name:\u00ff"), "header is not UTF-8");
        mistakes.put(frame("SEND", "\u00ff", TO_ORDERS), "as text, and is not UTF-8");
        mistakes.put(frame("SEND", "", "a:" + "x".repeat(1 << 20)), "headers may have 1048576 bytes");
        mistakes.put(
                frame(
                        "SEND",
                        "",
                        Texts.numbered(1001).stream().map(n -> n + ":").toArray(String[]::new)),
                "1000 headers");
        mistakes.put(frame("SEND", "", "content-length:-1"), "content-length is '-1'");
        mistakes.put(frame("SEND", "", "content-length:99999999999"), "maxMessageSize");
        mistakes.put(frame("SEND", "abc", TO_ORDERS, "content-length:2"), "No NUL follows the 2 bytes");
        mistakes.put(frame("SEND", "x".repeat(1 << 20), TO_ORDERS), "maxMessageSize");
        mistakes.put(frame("SEND", "x".repeat(1 << 16), TO_ORDERS), "maxMessageSize");
        mistakes.put(frame("SEND", ""), "SEND needs the header destination");
        mistakes.put(frame("SEND", "", "destination:/queue/"), "cannot name a destination");
        mistakes.put(frame("SEND", "", "destination:/queues/a"), "is not a destination");
        mistakes.put(frame("SEND", "", "destination:/queue/a,/topic/b"), "is a list");
        mistakes.put(frame("SEND", "", "destination:/topic/a.*"), "wildcards");
        mistakes.put(frame("SEND", "", TO_ORDERS, "reply-to:/queue/ "), "cannot name a destination");
        mistakes.put(frame("SEND", "", TO_ORDERS, "priority:10"), "priority is '10'");
        mistakes.put(frame("SEND", "", TO_ORDERS, "persistent:no"), "persistent is 'no'");
        mistakes.put(frame("SEND", "", TO_ORDERS, "expires:soon"), "expires is 'soon'");
        mistakes.put(frame("SEND", "", TO_ORDERS, "amq-msg-type:map"), "amq-msg-type is 'map'");
        mistakes.put(frame("SEND", "", TO_ORDERS, "AMQ_SCHEDULED_CRON:* * * * *"), "no AMQ_SCHEDULED_CRON");
        mistakes.put(frame("SEND", "", TO_ORDERS, "transaction:t"), "no open transaction 't'");
        mistakes.put(frame("BEGIN", "", "transaction:t").repeat(2), "begun already");
        mistakes.put(frame("BEGIN", "", "transaction:" + "t".repeat(1001)), "more than 1000 characters");
        mistakes.put(frame("COMMIT", ""), "COMMIT needs the header transaction");
        mistakes.put(frame("SUBSCRIBE", "", TO_PRICES), "SUBSCRIBE needs the header id");
        mistakes.put(frame("SUBSCRIBE", "", TO_PRICES, "id:1").repeat(2), "a subscription '1' already");
        mistakes.put(frame("SUBSCRIBE", "", TO_PRICES, "id:1", "ack:never"), "ack is 'never'");
        mistakes.put(frame("SUBSCRIBE", "", TO_PRICES, "id:1", "selector:a = "), "selector");
        mistakes.put(frame("SUBSCRIBE", "", TO_PRICES, "id:1", "activemq.prefetchSize:0"), "prefetchSize is '0'");
        mistakes.put(frame("SUBSCRIBE", "", TO_PRICES, "id:1", "browser:true"), "Only a queue");
        mistakes.put(frame("SUBSCRIBE", "", TO_ORDERS, "id:1", "activemq.exclusive:true"), "no exclusive");
        mistakes.put(frame("SUBSCRIBE", "", TO_ORDERS, "id:1", "activemq.subscriptionName:a"), "is to a topic");
        mistakes.put(frame("UNSUBSCRIBE", "", "id:1"), "no subscription '1'");
        mistakes.put(frame("ACK", ""), "ACK needs the header id");
        mistakes.put(frame("NACK", "", "id:undefined"), "'undefined' is neither");

        for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
            try (StompClient client = connect()) {
                String before = frame("SEND", "before", TO_ORDERS, "receipt:before");
                client.write((before + mistake.getKey() + frame("SEND", "after", TO_ORDERS)).getBytes(ISO_8859_1));
                client.expect("RECEIPT");
                client.assertRefused(mistake.getValue());
            }
        }

        assertThat(rig.direct().contentOf(ORDERS)).hasSize(mistakes.size()).containsOnly("before");
    }

    @Test
    void aStrangerIsToldWhatIsWrongAndCanSendNothing() throws Exception {
        start();
        String smuggled = frame("CONNECT", "") + frame("SEND", "forged", TO_ORDERS);
        Map<String, String> mistakes = Map.of(
                "POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: text/plain\r\n\r\n\0",
                "STOMP, not HTTP",
                frame("SEND", "a", TO_ORDERS),
                "must be CONNECT",
                frame("CONNECT", "", "accept-version:2.0"),
                "1.0,1.1,1.2",
                frame("CONNECT", "", "accept-version:1.2", "heart-beat:often"),
                "heart-beat is 'often'",
                frame("CONNECT", "", "passcode secret"),
                "A line is not a header",
                frame("CONNECT", "", "a:" + "x".repeat(20_000)),
                "16384 bytes",
                frame("CONNECT", "", "content-length:1000000"),
                "before a log-in");

        for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
            StompClient client = stranger();
            client.write(mistake.getKey() + smuggled);
            client.assertRefused(mistake.getValue());
        }

        assertThat(rig.direct().contentOf(ORDERS)).isEmpty();
    }

    @Test
    void damagedConversationsEndInAReceiptOrAnErrorAndHarmNoOneElse() throws Exception {
        start();
        StompClient bystander = subscriber("destination:/queue/bystander");
        byte[] sound = String.join(
                        "",
                        frame("SUBSCRIBE", "", "id:1", TO_PRICES, "ack:client", "selector:n > 1"),
                        frame("BEGIN", "", "transaction:t"),
                        frame("SEND", "a\0b", TO_PRICES, "content-length:3", "n:2", "transaction:t"),
                        frame("SEND", "ü", TO_PRICES, "reply-to:/temp-queue/r", "k\\c:v\\n", "priority:1"),
                        frame("ACK", "", "id:1@1"),
                        frame("ABORT", "", "transaction:t"),
                        frame("UNSUBSCRIBE", "", "id:1"))
                .getBytes(UTF_8);
        Random random = new Random(SEED);
        Set<String> endings = new HashSet<>();

        for (int round = 0; round < 300; round++) {
            try (StompClient client = connect("accept-version:1." + round % 3)) {
                client.write(damaged(sound, random));
                // The line ends fill up whatever a damaged length has promised.
                client.write("\n".repeat(1000)
                        + frame("DISCONNECT", "", "receipt:bye").repeat(2));
                Reply last = null;
                for (Reply reply = client.next(); reply != null; reply = client.next()) {
                    last = reply;
                }
                assertThat(requireNonNull(last).text()).as("round %d", round).doesNotContain("unexpectedly");
                endings.add(last.command());
            }
        }

        assertThat(endings).containsExactlyInAnyOrder("RECEIPT", "ERROR");
        bystander.send("alive", "destination:/queue/bystander");
        assertThat(bystander.receive().text()).isEqualTo("alive");
        bystander.disconnect();
        awaitNoStompConnection();
    }

    @Test
    void anyHeaderComesBackAsItWasSentHoweverTheBytesAreDivided() throws Exception {
        start();
        StompClient client = subscriber(TO_PRICES);
        List<String> pieces = List.of("a", " ", "\\\\", "\\c", "\\n", "\\r", "c", "n", "é", "€", "🚢", "\uFFFD", "\t");
        Random random = new Random(SEED);

        for (int round = 0; round < 200; round++) {
            String text = random.ints(random.nextInt(12), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            byte[] bytes = frame("SEND", text, TO_PRICES, "persistent:false", "x" + text + ":" + text)
                    .getBytes(UTF_8);
            int cut = random.nextInt(bytes.length);
            client.write(Arrays.copyOf(bytes, cut));
            client.write(Arrays.copyOfRange(bytes, cut, bytes.length));

            Reply message = client.receive();
            assertThat(message.headers()).containsEntry("x" + text, text);
            assertThat(message.text()).isEqualTo(text);
        }
    }

    private static byte[] damaged(byte[] sound, Random random) {
        byte[] bytes = sound.clone();
        byte[] telling = {0, '\n', '\r', ':', '\\', '/', '9', (byte) 0xF0};
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? telling[random.nextInt(telling.length)] : (byte) random.nextInt();
        }
        return random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }
}

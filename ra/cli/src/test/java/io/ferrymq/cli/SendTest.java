package io.ferrymq.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.io.ByteArrayOutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SendTest extends CommandTest {
    @Test
    void anApplicationGetsTheHeadersAndTypedProperties() throws Exception {
        String command = "send orders --text héllo -p region=a=b:c -p total:int=12 -p rush:boolean=TRUE --priority 7"
                + " --correlationId c1 --type order --replyTo answers --timeToLive 2h --nonPersistent --json";
        Send.Sent sent = ferry.run(command.split(" ")).json(Send.Sent.class);

        Message message = consumerOf("orders").receive();
        assertThat(message.getJMSMessageID()).isEqualTo(sent.id());
        assertThat(message.getBody(String.class)).isEqualTo("héllo");
        assertThat(message.getObjectProperty("region")).isEqualTo("a=b:c");
        assertThat(message.getObjectProperty("total")).isEqualTo(12);
        assertThat(message.getObjectProperty("rush")).isEqualTo(true);
        assertThat(message.getJMSPriority()).isEqualTo(7);
        assertThat(message.getJMSCorrelationID()).isEqualTo("c1");
        assertThat(message.getJMSType()).isEqualTo("order");
        assertThat(message.getJMSReplyTo()).isEqualTo(ferry.application().createQueue("answers"));
        assertThat(message.getJMSExpiration() - message.getJMSTimestamp()).isEqualTo(7_200_000);
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
    }

    @Test
    void aBodyComesBackByteForByte() throws Exception {
        byte[] noise = new byte[300_000];
        new Random(1).nextBytes(noise);
        List<byte[]> bodies =
                List.of(noise, ("\uFEFFa\r\n\0" + HOSTILE + "😀\n").getBytes(UTF_8), new byte[0], new byte[] {-1});
        for (byte[] body : bodies) {
            ferry.piping(body, "send", "orders").assertSaid("Sent a");
            assertThat(ferry.run("receive", "orders", "--count", "1").bytes).isEqualTo(body);
        }

        Path file = Files.writeString(home.resolve("order.txt"), "plain");
        ferry.run("send", "orders", "--file", file.toString(), "--bytes").assertSaid("a bytes message");
        assertThat(consumerOf("orders").receive()).isInstanceOf(BytesMessage.class);
    }

    @Test
    void linesAsWindowsSavesThemArriveCleanAndInOrder() {
        List<String> lines = IntStream.range(0, 2500)
                .mapToObj(i -> i == 7 ? "" : "é".repeat(i == 9 ? 100_000 : 40) + i)
                .toList();
        ferry.piping("\uFEFF" + String.join("\r\n", lines) + "\r\n", "send", "orders", "--lines")
                .assertSaid("Sent 2500 messages");

        assertThat(ferry.run("receive", "orders", "--wait", "0").out()).isEqualTo(String.join("\n", lines) + "\n");
    }

    @Test
    void aLineIsSentWithoutWaitingForTheRestOfTheNext() throws Exception {
        CompletableFuture<Result> sending;
        try (PipedOutputStream writer = new PipedOutputStream()) {
            PipedInputStream pipe = new PipedInputStream(writer);
            sending = CompletableFuture.supplyAsync(
                    () -> ferry.run(pipe, new ByteArrayOutputStream(), null, "send", "orders", "--lines"));
            writer.write("first\nsec".getBytes(UTF_8));
            writer.flush();
            assertThat(consumerOf("orders").receiveBody(String.class)).isEqualTo("first");
        }
        sending.get().assertSaid("Sent 2 messages");
    }

    @Test
    void aBadLineStopsItAndTheErrorSaysHowFarItGot() {
        ferry.piping("a\nb\ncafé\nd".getBytes(ISO_8859_1), "send", "orders", "--lines")
                .assertFailed(FAILED, "Line 3 is not UTF-8", "lines up to 2 were sent");
        ferry.piping("c\n" + "x".repeat(3 << 20), "send", "orders", "--lines")
                .assertFailed(FAILED, "Line 2 has over 2097152 bytes", "lines up to 1 were sent");
        ferry.piping(new byte[3 << 20], "send", "orders").assertFailed(FAILED, "maxMessageSize");

        assertThat(ferry.drain("orders")).containsExactly("a", "b", "c");
    }

    @Test
    void mistakesAreNamedAndSendNothing() {
        ferry.run("send", "orders", "-p", "region").assertFailed(MISTAKE, "'region' has no value");
        ferry.run("send", "orders", "-p", "a-b=1").assertFailed(MISTAKE, "'a-b' must be a Java identifier");
        ferry.run("send", "orders", "-p", "a:int=x").assertFailed(MISTAKE, "int cannot be 'x'");
        ferry.run("send", "orders", "-p", "a:boolean=ja").assertFailed(MISTAKE, "boolean cannot be 'ja'");
        ferry.run("send", "orders", "-p", "a:date=1").assertFailed(MISTAKE, "type is 'date'");
        ferry.run("send", "orders", "--priority", "10").assertFailed(MISTAKE, "'10' is not a priority");
        ferry.run("send", "orders", "--delay", "soon").assertFailed(MISTAKE, "--delay", "such as 500ms");
        ferry.run("send", "orders", "--text", "a", "--file", "b").assertFailed(MISTAKE, "not both");
        ferry.run("send", "orders", "--file", home + "/absent").assertFailed(MISTAKE, "no file " + home);
        ferry.run("send", "orders", "--file", home.toString()).assertFailed(MISTAKE, "is a directory");
        ferry.run("send", "orders", "--text", "caf\uFFFD").assertFailed(MISTAKE, "locale");
        ferry.run("send", "prices.#", "--topic").assertFailed(MISTAKE, "wildcards");

        assertThat(ferry.drain("orders")).isEmpty();
    }

    @Test
    void aNameWithAPrefixMakesNoStrayQueue() {
        ferry.run("send", "topic:prices", "--text", "a").assertFailed(MISTAKE, "'topic:'", "'prices'", "--topic");
        ferry.run("send", "orders", "--replyTo", "queue://answers").assertFailed(MISTAKE, "'queue://'");
        ferry.run("receive", "/topic/prices", "--wait", "0").assertFailed(MISTAKE, "'/topic/'");
        ferry.run("create", "queue:orders").assertFailed(MISTAKE, "'queue:'");
        ferry.run("move", "orders", "--to", "/queues/parked").assertFailed(MISTAKE, "'/queues/'");
        assertThat(ferry.run("queues").err).contains("There are no queues.");

        ferry.run("send", "topics:new", "--text", "a").assertSaid("queue topics:new");
    }

    private JMSConsumer consumerOf(String queue) {
        JMSContext context = ferry.application();
        return context.createConsumer(context.createQueue(queue));
    }
}

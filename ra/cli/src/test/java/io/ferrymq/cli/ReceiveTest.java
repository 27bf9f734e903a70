package io.ferrymq.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.admin.MessageInfo;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import jakarta.jms.JMSContext;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReceiveTest extends CommandTest {
    @Test
    void itTakesNoMoreThanTheCountAndLeavesTheRestUntouched() throws Exception {
        ferry.fill("orders", IntStream.range(0, 500).mapToObj(Integer::toString).toArray(String[]::new));

        assertThat(ferry.run("receive", "orders", "--count", "300").out().lines())
                .hasSize(300)
                .endsWith("299");

        JMSContext context = ferry.application();
        Message next = context.createConsumer(context.createQueue("orders")).receive();
        assertThat(next.getBody(String.class)).isEqualTo("300");
        assertThat(next.getJMSRedelivered()).isFalse();
    }

    @Test
    void aWaitThatRunsOutBeforeTheCountHasItsOwnExitCode() {
        ferry.run("send", "orders", "--text", "a", "-p", "n:int=1").assertSaid("Sent");
        ferry.run("send", "orders", "--text", "b", "-p", "n:int=2").assertSaid("Sent");

        Result result = ferry.run("receive", "orders", "--selector", "n = 2", "--count", "2", "--wait", "20ms");

        result.assertFailed(NOT_FOUND, "Received 1 of 2 messages");
        assertThat(result.printed()).isEqualTo("b\n");
        assertThat(ferry.drain("orders")).containsExactly("a");
        ferry.run("receive", "orders", "--selector", "n =").assertFailed(MISTAKE, "selector");
    }

    @Test
    void anOutputThatFailsLosesNothingAndCountsNoAttempt() throws Exception {
        ferry.restartWith("queue.orders.maxDeliveryAttempts = 1");
        String[] texts = IntStream.range(0, 300).mapToObj("%0999d"::formatted).toArray(String[]::new);
        ferry.fill("orders", texts);
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        OutputStream smallDisk = new OutputStream() {
            @Override
            public void write(int oneByte) throws IOException {
                if (written.size() == 100_500) {
                    throw new IOException("No space left on device");
                }
                written.write(oneByte);
            }
        };

        ferry.run(InputStream.nullInputStream(), smallDisk, null, "receive", "orders")
                .assertFailed(FAILED, "No space left", "The broker keeps");

        List<String> kept = ferry.drain("orders");
        int acknowledged = texts.length - kept.size();
        assertThat(acknowledged).isBetween(1, 100);
        assertThat(kept).isEqualTo(List.of(texts).subList(acknowledged, texts.length));
        assertThat(written.toString(UTF_8).lines().limit(acknowledged))
                .isEqualTo(List.of(texts).subList(0, acknowledged));
    }

    @Test
    void aBrokerThatGoesAwayIsNotTakenForAnEmptyQueue() throws Exception {
        Channel channel = Channel.open(BrokerUrl.parse(ferry.url() + "?reconnectTimeout=300"), Credentials.NONE);
        try (Intake intake = new Intake(channel.link(), Shell.oneAttemptAt("orders"))) {
            ferry.stop();

            assertThatThrownBy(() -> intake.take(1, Duration.ZERO)).hasMessageContaining("Lost the connection");
        } finally {
            channel.close();
        }
    }

    @Test
    void itSubscribesToAPattern() throws Exception {
        CompletableFuture<Result> receiving =
                CompletableFuture.supplyAsync(() -> ferry.run("receive", "prices.#", "--topic", "--count", "1"));
        await().until(() -> ferry.run("subscriptions").out().contains("prices.#"));

        ferry.run("send", "prices.IBM", "--topic", "--text", "12").assertSaid("topic prices.IBM");

        assertThat(receiving.get().out()).isEqualTo("12");
    }

    @Test
    void fieldsComeAsJsonAndAnObjectIsNeverDeserialized() throws Exception {
        JMSContext context = ferry.application();
        Queue orders = context.createQueue("orders");
        MapMessage map = context.createMapMessage();
        map.setDouble("ratio", Double.NaN);
        map.setBytes("raw", new byte[] {1, 2});
        map.setString("note", "a\nb");
        StreamMessage stream = context.createStreamMessage();
        stream.writeInt(7);
        stream.writeString(null);
        context.createProducer()
                .send(orders, map)
                .send(orders, stream)
                .send(orders, context.createTextMessage())
                .send(orders, context.createObjectMessage(new Tripwire()));

        ferry.run("browse", "orders").assertSaid("object", "aced0005");
        assertThat(ferry.run("receive", "orders", "--count", "3").out())
                .isEqualTo("{\"ratio\":\"NaN\",\"raw\":\"AQI=\",\"note\":\"a\\nb\"}\n[7,null]\n\n");
        byte[] serialized = ferry.run("receive", "orders", "--count", "1").bytes;

        assertThat(Tripwire.READS).hasValue(0);
        assertThat(new ObjectInputStream(new ByteArrayInputStream(serialized)).readObject())
                .isInstanceOf(Tripwire.class);
        assertThat(Tripwire.READS).hasValue(1);
    }

    @Test
    void jsonIsOneHarmlessLineForEachMessage() {
        ferry.piping(HOSTILE, "send", "orders", "-p", "n:int=1").assertSaid("Sent");

        Result result = ferry.run("receive", "orders", "--wait", "0", "--json");

        assertThat(result.out()).hasLineCount(1).doesNotContainPattern(CONTROLS);
        assertThat(result.json(MessageInfo.class).body().text()).isEqualTo(HOSTILE);
        assertThat(result.json(MessageInfo.class).property("n")).isEqualTo("1");
    }

    @Test
    void aTerminalGetsNoControlCharacters() {
        ferry.piping(HOSTILE, "send", "orders").assertSaid("Sent");

        assertThat(ferry.answering("", "receive", "orders", "--count", "1").out())
                .contains("\\u001b[2J")
                .doesNotContainPattern(CONTROLS);
    }

    private static final class Tripwire implements Serializable {
        static final AtomicInteger READS = new AtomicInteger();

        private static final long serialVersionUID = 1;

        private Object readResolve() {
            READS.incrementAndGet();
            return this;
        }
    }
}

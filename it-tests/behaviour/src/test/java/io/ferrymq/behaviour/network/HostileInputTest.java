package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.ChildJvm;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.WireUnit;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.Queue;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Input that is made to cost much, sent to a broker that has a small heap, and read by a consumer that has one too. */
@Timeout(60)
class HostileInputTest {
    private static final String HEAP = "48m";
    private static final Address QUEUE = Address.queue("orders");

    @TempDir
    static Path directory;

    private static BrokerProcess broker;

    @RegisterExtension
    final Rig rig = new Rig();

    /** Prints what comes of reading each message's body. */
    public static final class Reader {
        private Reader() {}

        public static void main(String[] arguments) throws JMSException {
            try (FerryConnectionFactory factory = new FerryConnectionFactory(arguments[0]);
                    JMSContext context = factory.createContext()) {
                JMSConsumer consumer = context.createConsumer(ORDERS);
                for (Message message = consumer.receiveNoWait(); message != null; message = consumer.receiveNoWait()) {
                    try {
                        System.out.println(message.getJMSType() + ": read "
                                + message.getBody(Object.class).getClass());
                    } catch (MessageFormatException e) {
                        System.out.println(message.getJMSType() + ": " + e.getMessage());
                    }
                }
            }
        }
    }

    @BeforeAll
    static void startBroker() throws IOException {
        broker = new BrokerProcess(directory).withHeap(HEAP).start();
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @AfterEach
    void theBrokerCarriesOn() {
        JMSContext context = rig.client(broker.url()).context();
        Texts.send(context, INVOICES, "still here");

        assertThat(drain(context, INVOICES)).containsExactly("still here");
        assertThat(broker.output()).doesNotContain("Error");
    }

    @Test
    void selectorsThatNestOrSearchTooMuchAreRefused() {
        JMSContext context = rig.client(broker.url()).context();

        Map.of(
                        "(".repeat(200_000),
                        "100 levels",
                        "NOT ".repeat(50_000),
                        "100 levels",
                        "x LIKE '%b%' OR ".repeat(15_000) + "FALSE",
                        "100 patterns",
                        "x".repeat(2_000_000),
                        "250000")
                .forEach((selector, limit) -> assertThatThrownBy(() -> context.createConsumer(ORDERS, selector))
                        .isInstanceOf(InvalidSelectorRuntimeException.class)
                        .hasMessageContaining(limit));
    }

    @Test
    void theCostliestPatternsThatAreAllowedPassOverTheLargestProperty() {
        JMSContext context = rig.client(broker.url()).context();
        Queue queue = context.createTemporaryQueue();
        context.createProducer().setProperty("x", "a".repeat(1_000_000)).send(queue, "passed over");
        context.createProducer().setProperty("x", "a".repeat(997) + "b").send(queue, "wanted");
        String almost = "x LIKE '%" + "a".repeat(997) + "b";

        JMSConsumer consumer =
                context.createConsumer(queue, (almost + "%' OR ").repeat(6) + (almost + "' OR ").repeat(200) + "FALSE");

        assertThat(Texts.take(consumer, 1)).containsExactly("wanted");
    }

    @Test
    void lengthsAndCountsThatAreFalseCloseTheConnection() throws IOException {
        byte[] claim = RawClient.frame(2, new Command.ClaimClientId("shop"));
        byte[] send = RawClient.frame(2, new Command.Send(Parts.messageTo(QUEUE)));
        byte[] commit = RawClient.frame(2, new Command.Commit(new WireUnit(List.of(), List.of(), List.of(), "", -1)));
        int fieldsAt = Framing.LENGTH_BYTES + 1 + Long.BYTES;
        int propertyNameAt = send.length - "size".length() - 9;

        for (byte[] frame : List.of(
                withAHugeNumber(claim, fieldsAt),
                withAHugeNumber(send, fieldsAt),
                withAHugeNumber(send, propertyNameAt),
                withAHugeNumber(commit, fieldsAt),
                withAHugeNumber(commit, fieldsAt + Integer.BYTES))) {
            try (RawClient client = new RawClient(broker.port())) {
                client.logIn();
                client.write(frame);
                client.assertClosedBecauseOf("malformed");
            }
        }
    }

    @Test
    void aCommandThatIsOnlyAnnouncedTakesNoMemory() throws IOException {
        byte[] frame = RawClient.fragmentsOfZeros(Framing.MAX_FRAME_BYTES + 1).get(0);
        ByteBuffer.wrap(frame).putInt(9, 100 << 20);

        assertThat(rig.rawClient(broker.port()).survives(frame)).isTrue();
    }

    @Test
    void deserializationBombsAreRefusedAndTheNextMessageIsRead() throws Exception {
        try (RawClient client = new RawClient(broker.port())) {
            client.logIn();
            send(client, "nested sets", Bombs.nestedSets());
            send(client, "huge array", Bombs.arrayOfLongs(Integer.MAX_VALUE - 8, 0));
            send(client, "padded array", Bombs.arrayOfLongs(6 << 20, 3 << 20));
            send(client, "copies", Bombs.serialize(Collections.nCopies(Integer.MAX_VALUE, "a")));
            send(client, "deep graph", Bombs.nestedArrays(20_000));
            send(client, "collisions", Bombs.setOfCollidingKeys());
            send(client, "harmless", Bombs.serialize("text"));
        }

        try (ChildJvm reader = new ChildJvm(Reader.class, List.of("-Xmx" + HEAP), broker.url())) {
            assertThat(reader.awaitSuccess())
                    .containsPattern("nested sets: .* limit of .* nested collections")
                    .containsPattern("huge array: .* limit of .* array elements")
                    .containsPattern("padded array: .* limit of .* array elements")
                    .containsPattern("copies: .* limit of .* array elements")
                    .containsPattern("deep graph: .* limit of 100 levels")
                    .containsPattern("collisions: .* limit of .* processor time")
                    .contains("harmless: read class java.lang.String");
        }
    }

    private static void send(RawClient client, String name, byte[] body) throws IOException {
        Envelope envelope = new Envelope(UUID.randomUUID(), 0, QUEUE, true, 4, 0, 0, 0);
        Request request = new Request(
                Request.NO_REPLY,
                new Command.Send(EncodedMessage.encode(
                        envelope, new Labels(null, null, name), Map.of(), BodyType.OBJECT, ByteBuffer.wrap(body))));
        for (byte[] frame : RawClient.frames(request::write)) {
            client.write(frame);
        }
        client.call(new Command.Recover());
    }

    private static byte[] withAHugeNumber(byte[] frame, int at) {
        return ByteBuffer.wrap(frame.clone()).putInt(at, Integer.MAX_VALUE - 8).array();
    }
}

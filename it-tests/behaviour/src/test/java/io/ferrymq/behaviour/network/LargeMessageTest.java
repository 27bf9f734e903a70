package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static io.ferrymq.behaviour.network.Rig.INVOICES;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.faults.CommandCode;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.ResourceAllocationRuntimeException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LargeMessageTest extends BehindProxy {
    private static final int MIB = 1 << 20;

    /** The limit counts the headers too. */
    private static final int LARGEST_BODY = 100 * MIB - 200;

    @Test
    void theLargestMessageTravelsBothWaysIntactWhileAnotherSessionCarriesOn() {
        byte[] body = new byte[LARGEST_BODY];
        new Random(1).nextBytes(body);
        JMSContext context = client("reconnectTimeout=0").context();
        JMSContext neighbour = rig.closeLater(context.createContext(JMSContext.AUTO_ACKNOWLEDGE));

        overtaken(neighbour, () -> context.createProducer().send(ORDERS, body));
        byte[] received =
                overtaken(neighbour, () -> context.createConsumer(ORDERS).receiveBody(byte[].class));

        assertThat(Arrays.mismatch(received, body)).isEqualTo(-1);
    }

    @Test
    void aLargerOneIsRefusedBeforeItTravelsAndTheConnectionCarriesOn() {
        JMSContext context = client("reconnectTimeout=0").context();

        assertThatThrownBy(() -> context.createProducer().send(ORDERS, new byte[100 * MIB + 1]))
                .isInstanceOf(ResourceAllocationRuntimeException.class)
                .hasMessageContaining("maxMessageSize is " + 100 * MIB);

        assertThat(proxy.bytesRelayed()).isLessThan(MIB);
        assertThat(drain(context, ORDERS)).isEmpty();
    }

    @Test
    void aMessageInFragmentsIsSentAgainAfterACut() {
        String text = Texts.padded("large", 3 * MIB);
        CompletableFuture<Void> cut = proxy.cutBefore(CommandCode.FRAGMENT);

        client().given(ORDERS, text, "small");

        assertThat(cut).isDone();
        assertThat(rig.direct().contentOf(ORDERS).equals(List.of(text, "small")))
                .isTrue();
    }

    /** Runs the transfer, and checks that a small message went there and back between its first byte and its last. */
    private <T> T overtaken(JMSContext neighbour, Callable<T> transfer) {
        long start = proxy.bytesRelayed();
        JMSProducer producer = neighbour.createProducer().setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        try (JMSConsumer consumer = neighbour.createConsumer(INVOICES)) {
            Background<T> large = Background.call(transfer);
            eventually(() -> assertThat(proxy.bytesRelayed() - start).isGreaterThan(MIB));
            producer.send(INVOICES, "small");
            next(consumer);
            assertThat(proxy.bytesRelayed() - start).as("bytes relayed by then").isLessThan(LARGEST_BODY);
            return large.result();
        }
    }
}

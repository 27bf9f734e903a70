package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.browse;
import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.padded;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.JMSContext.CLIENT_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.ResourceAllocationRuntimeException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest extends Behaviour {
    /** Twenty times the budget. */
    private static final List<String> BACKLOG = numbered(128, 10 * 1024);

    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void aQueueLargerThanTheMemoryBudgetStaysWholeAndInOrder(int deliveryMode) throws Exception {
        broker.restartWith("memoryBudget=64KiB");
        JMSContext context = broker.context(CLIENT_ACKNOWLEDGE);
        send(context.createProducer().setDeliveryMode(deliveryMode), ORDERS, BACKLOG);

        assertThat(browse(context, ORDERS)).isEqualTo(BACKLOG);
        JMSConsumer consumer = context.createConsumer(ORDERS);
        assertThat(take(consumer, BACKLOG.size())).isEqualTo(BACKLOG);
        context.recover();
        assertThat(take(consumer, BACKLOG.size())).isEqualTo(BACKLOG);
    }

    @ParameterizedTest
    @ValueSource(ints = {PERSISTENT, NON_PERSISTENT})
    void aSlowSubscriberLosesNothingToAFastOneBeyondTheMemoryBudget(int deliveryMode) throws Exception {
        broker.restartWith("memoryBudget=64KiB");
        JMSConsumer fast = broker.context().createSharedDurableConsumer(PRICES, "fast");
        JMSConsumer slow = broker.context().createConsumer(PRICES);
        send(broker.context().createProducer().setDeliveryMode(deliveryMode), PRICES, BACKLOG);

        assertThat(take(fast, BACKLOG.size())).isEqualTo(BACKLOG);
        assertThat(take(slow, BACKLOG.size())).isEqualTo(BACKLOG);
    }

    @Test
    void nonPersistentMessagesThatWentToDiskDoNotOutlastARestart() throws Exception {
        broker.restartWith("memoryBudget=0");
        send(broker.context().createProducer().setDeliveryMode(NON_PERSISTENT), ORDERS, BACKLOG);
        broker.restart();

        assertThat(contentOf(ORDERS)).isEmpty();
    }

    @Test
    void aMessageLargerThanTheBudgetAndASegmentOutlastsARestart() throws Exception {
        broker.restartWith("memoryBudget=1MiB");
        String large = padded("large", 5 << 20);
        given(ORDERS, "before", large, "after");
        broker.restart();

        assertThat(contentOf(ORDERS)).containsExactly("before", large, "after");
    }

    @Test
    void aMessageOverTheLimitIsRefusedAtItsSendAndSpoilsNothing() throws Exception {
        broker.restartWith("maxMessageSize=4KiB");
        JMSContext context = broker.context(SESSION_TRANSACTED);
        send(context, ORDERS, "before");

        assertThatThrownBy(() -> send(context, ORDERS, "x".repeat(4097)))
                .isInstanceOf(ResourceAllocationRuntimeException.class)
                .hasMessageContainingAll("maxMessageSize", "4096");
        context.commit();
        assertThat(contentOf(ORDERS)).containsExactly("before");
    }

    @Test
    void aFewOldMessagesDoNotKeepTheDiskOfAllThatHasPassedSince() throws Exception {
        given(INVOICES, "survivor");
        Path oldest = broker.directory().segments().get(0);
        JMSContext context = broker.context();
        send(context.createProducer(), ORDERS, numbered(40, 100_000));
        assertThat(drain(context, ORDERS)).hasSize(40);

        eventually(() -> assertThat(oldest).doesNotExist());
        broker.restart();
        assertThat(contentOf(INVOICES)).containsExactly("survivor");
        assertThat(contentOf(ORDERS)).isEmpty();
    }
}

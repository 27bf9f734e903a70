package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.padded;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Waits.PATIENCE;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.JMSContext.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.OneLinkIsEnough;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.ResourceAllocationRuntimeException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** More messages than the broker has memory to keep track of. */
class OverloadTest extends Behaviour {
    private static final int BATCH = 200;

    @BeforeEach
    void giveTheIndexRoomForTwentyThousand() throws Exception {
        broker.restartWith("indexLimit=1MiB", "memoryBudget=0");
    }

    @Test
    void aQueueThatNobodyDrainsRefusesItsProducersAloneAndLosesNothing() throws Exception {
        int accepted = fill(ORDERS, producer -> producer);

        given(INVOICES, "flows");
        assertThat(contentOf(INVOICES)).containsExactly("flows");

        broker.restart();
        assertThatThrownBy(() -> send(broker.context().createProducer(), ORDERS, numbered(2000)))
                .isInstanceOf(ResourceAllocationRuntimeException.class);
        int all = waitingIn(ORDERS).size();
        try (JMSContext context = broker.context(DUPS_OK_ACKNOWLEDGE)) {
            assertThat(take(context.createConsumer(ORDERS), all))
                    .startsWith(numbered(accepted).toArray(String[]::new));
        }
        assertThat(fill(ORDERS, producer -> producer)).as("what fits again").isEqualTo(accepted);
    }

    @Test
    void aSubscriberThatStopsReadingHoldsUpNoOtherDestination() {
        JMSConsumer stopped = broker.context().createConsumer(PRICES);
        fill(PRICES, producer -> producer.setDeliveryMode(NON_PERSISTENT));

        given(ORDERS, "flows");
        assertThat(contentOf(ORDERS)).containsExactly("flows");

        stopped.close();
        JMSConsumer next = broker.context().createConsumer(PRICES);
        given(PRICES, "again");
        assertThat(take(next, 1)).containsExactly("again");
    }

    @Test
    @OneLinkIsEnough
    void delayedMessagesCountForMoreAndOnlyUntilTheyExpire() {
        assertThat(fill(ORDERS, producer -> producer.setDeliveryDelay(3_600_000).setTimeToLive(3000)))
                .isLessThan(5000);

        JMSContext context = broker.context(SESSION_TRANSACTED);
        Awaitility.await().atMost(PATIENCE).ignoreExceptions().untilAsserted(() -> {
            send(context.createProducer(), ORDERS, numbered(2000));
            context.commit();
        });
    }

    @Test
    void aLargeMessageCanStillBePassedOnAtTheLimit() {
        String large = padded("large", 600_000);
        given(INVOICES, large);
        fill(ORDERS, producer -> producer);
        JMSContext context = broker.context(SESSION_TRANSACTED);

        send(context.createProducer(), ORDERS, take(context.createConsumer(INVOICES), 1));
        context.commit();

        assertThat(contentOf(INVOICES)).isEmpty();
    }

    @Test
    void onlyTheSubscriptionsThatSelectAMessageCount() {
        JMSContext context = broker.context(SESSION_TRANSACTED);
        List<JMSConsumer> consumers = numbered(100).stream()
                .map(number -> context.createConsumer(PRICES, "number = " + number))
                .toList();

        send(context.createProducer().setProperty("number", 7), PRICES, numbered(100));
        context.commit();

        assertThat(take(consumers.get(7), 100)).isEqualTo(numbered(100));
    }

    @Test
    void anOpenTransactionCannotOutgrowTheLimitAndGivesItsRoomBack() {
        JMSContext context = broker.context(SESSION_TRANSACTED);

        assertThatThrownBy(() -> {
                    send(context.createProducer(), ORDERS, numbered(6000, 1000));
                    context.commit();
                })
                .hasMessageContaining("indexLimit");

        context.rollback();
        assertThat(fill(ORDERS, producer -> producer)).isGreaterThan(15_000);
    }

    /** Sends until the broker refuses, and returns how many it took. */
    private int fill(Destination destination, UnaryOperator<JMSProducer> settings) {
        JMSContext context = broker.context(SESSION_TRANSACTED);
        JMSProducer producer = settings.apply(context.createProducer());
        List<String> texts = numbered(300 * BATCH);
        AtomicInteger accepted = new AtomicInteger();
        assertThatThrownBy(() -> {
                    for (; accepted.get() < texts.size(); accepted.addAndGet(BATCH)) {
                        send(producer, destination, texts.subList(accepted.get(), accepted.get() + BATCH));
                        context.commit();
                    }
                })
                .hasMessageContaining("indexLimit")
                .hasMessageContaining("Consume some");
        return accepted.get();
    }
}

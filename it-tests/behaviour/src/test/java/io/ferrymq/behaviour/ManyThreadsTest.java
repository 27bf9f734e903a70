package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.take;
import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static io.ferrymq.behaviour.fixture.Texts.textsOf;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.jms.DeliveryMode.PERSISTENT;
import static jakarta.jms.JMSContext.AUTO_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.DUPS_OK_ACKNOWLEDGE;
import static jakarta.jms.JMSContext.SESSION_TRANSACTED;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each message is "sender number". Half of the senders' messages are persistent, and the budget sends many to disk. */
class ManyThreadsTest extends Behaviour {
    private static final int SENDERS = 6;
    private static final int EACH = 600;
    private static final int TOTAL = SENDERS * EACH;

    @BeforeEach
    void limitMemory() throws Exception {
        broker.restartWith("memoryBudget=64KiB");
    }

    @Test
    void everySubscriberGetsEachSendersMessagesOnceAndInOrder() {
        List<Background<List<String>>> subscribers = Stream.of(
                        broker.context().createConsumer(PRICES),
                        broker.context(DUPS_OK_ACKNOWLEDGE).createConsumer(PRICES, "JMSPriority = 4"),
                        broker.context(DUPS_OK_ACKNOWLEDGE).createSharedDurableConsumer(PRICES, "audit"))
                .map(consumer -> Background.call(() -> take(consumer, TOTAL)))
                .toList();

        sendFromManyThreads(PRICES);

        subscribers.forEach(subscriber -> assertOnceAndInOrder(subscriber.result()));
    }

    @Test
    void oneConsumerKeepsEachSendersOrderThroughRollbacks() {
        JMSContext context = broker.context(SESSION_TRANSACTED);
        Background<Void> moving = Background.run(() -> moveWithRollbacks(context, new AtomicInteger(), new Random(1)));

        sendFromManyThreads(ORDERS);
        moving.result();

        assertOnceAndInOrder(drain(broker.context(DUPS_OK_ACKNOWLEDGE), INVOICES));
    }

    @Test
    void competingConsumersThatRollBackHandleEachMessageOnce() {
        AtomicInteger moved = new AtomicInteger();
        List<Background<Void>> movers = IntStream.range(0, 6)
                .mapToObj(seed -> {
                    JMSContext context = broker.context(SESSION_TRANSACTED);
                    return Background.run(() -> moveWithRollbacks(context, moved, new Random(seed)));
                })
                .toList();

        sendFromManyThreads(ORDERS);
        movers.forEach(Background::result);

        assertThat(drain(broker.context(DUPS_OK_ACKNOWLEDGE), INVOICES))
                .hasSize(TOTAL)
                .doesNotHaveDuplicates();
        assertThat(contentOf(ORDERS)).isEmpty();
    }

    @Test
    void listenersThatComeStopAndGoHandleEachMessageOnce() {
        List<String> handled = Collections.synchronizedList(new ArrayList<>());
        FerryConnectionFactory factory = broker.factory();
        List<Background<Void>> visitors = Stream.generate(() -> Background.run(() -> {
                    while (handled.size() < TOTAL) {
                        try (JMSContext context = factory.createContext()) {
                            context.createConsumer(ORDERS).setMessageListener(message -> handled.add(textOf(message)));
                            context.stop();
                            context.start();
                            int enough = Math.min(handled.size() + 20, TOTAL);
                            eventually(() -> assertThat(handled.size()).isGreaterThanOrEqualTo(enough));
                        }
                    }
                }))
                .limit(4)
                .toList();

        sendFromManyThreads(ORDERS);
        visitors.forEach(Background::result);

        assertThat(handled).hasSize(TOTAL).doesNotHaveDuplicates();
        assertThat(contentOf(ORDERS)).isEmpty();
    }

    private void sendFromManyThreads(Destination destination) {
        List<Background<Void>> senders = new ArrayList<>();
        for (int sender = 0; sender < SENDERS; sender++) {
            JMSContext context = broker.context(sender % 3 == 0 ? AUTO_ACKNOWLEDGE : SESSION_TRANSACTED);
            JMSProducer producer =
                    context.createProducer().setDeliveryMode(sender % 2 == 0 ? PERSISTENT : NON_PERSISTENT);
            List<String> texts = textsFrom(sender);
            senders.add(Background.run(() -> {
                for (int from = 0; from < EACH; from += 5) {
                    send(producer, destination, texts.subList(from, from + 5));
                    if (context.getTransacted()) {
                        context.commit();
                    }
                }
            }));
        }
        senders.forEach(Background::result);
    }

    private static void moveWithRollbacks(JMSContext context, AtomicInteger moved, Random random) {
        try (JMSConsumer consumer = context.createConsumer(ORDERS)) {
            while (moved.get() < TOTAL) {
                List<Message> batch = Stream.generate(() -> consumer.receive(5))
                        .limit(random.nextInt(1, 20))
                        .takeWhile(Objects::nonNull)
                        .toList();
                send(context.createProducer(), INVOICES, textsOf(batch));
                if (random.nextInt(4) == 0) {
                    context.rollback();
                } else {
                    context.commit();
                    moved.addAndGet(batch.size());
                }
            }
        }
    }

    private static void assertOnceAndInOrder(List<String> received) {
        for (int sender = 0; sender < SENDERS; sender++) {
            String prefix = sender + " ";
            assertThat(received).filteredOn(text -> text.startsWith(prefix)).isEqualTo(textsFrom(sender));
        }
    }

    private static List<String> textsFrom(int sender) {
        return numbered(EACH).stream().map(number -> sender + " " + number).toList();
    }
}

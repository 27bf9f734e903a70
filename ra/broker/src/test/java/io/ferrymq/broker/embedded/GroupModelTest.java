package io.ferrymq.broker.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Feed;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionTerms;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.BodyType;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.protocol.message.Labels;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random work on one queue, where each consumer must get just what a search from the front would give it. */
class GroupModelTest extends LinkFixture {
    private record Consumer(
            Feed feed, Ordering ordering, @Nullable Integer colour) {}

    private record Sent(int number, int priority, @Nullable String group, int colour) {}

    private record Away(Sent message, Consumer consumer, Receipt receipt) {}

    private final NavigableSet<Sent> ready = new TreeSet<>(
            Comparator.comparingInt((Sent message) -> -message.priority()).thenComparingInt(Sent::number));
    private final List<Away> away = new ArrayList<>();
    private final List<Consumer> consumers = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void aConsumerGetsTheFirstMessageThatItSelectsAndWhoseGroupIsOpenToIt(long seed) throws BrokerException {
        Random random = new Random(seed);
        for (int step = 0; step < 5000; step++) {
            int choice = random.nextInt(100);
            if (choice < 2 || consumers.isEmpty()) {
                replaceConsumer(random);
            } else if (choice < 30) {
                send(new Sent(
                        step,
                        4 + random.nextInt(10) / 9,
                        random.nextInt(8) == 0 ? null : "g" + random.nextInt(5),
                        random.nextInt(3)));
            } else if (choice < 65 || away.isEmpty()) {
                receive(consumers.get(random.nextInt(consumers.size())));
            } else {
                settle(away.remove(random.nextInt(away.size())), random.nextInt(4) > 0);
            }
        }
    }

    private void replaceConsumer(Random random) throws BrokerException {
        if (consumers.size() == 4) {
            consumers.remove(random.nextInt(4)).feed().close();
        }
        Ordering ordering = random.nextBoolean() ? Ordering.PARALLEL : Ordering.SEQUENTIAL;
        Integer colour = random.nextBoolean() ? random.nextInt(3) : null;
        String selector = colour == null ? "" : (random.nextBoolean() ? "colour = " : "colour + 0 = ") + colour;
        FeedRequest request =
                new FeedRequest(ORDERS, selector, SubscriptionTerms.PLAIN, RetryPolicy.AT_ONCE, ordering, false);
        consumers.add(new Consumer(linkOf(Permissions.OPEN).openFeed(request, () -> {}), ordering, colour));
    }

    private void send(Sent message) throws BrokerException {
        Map<String, Object> properties = new HashMap<>(Map.of("number", message.number(), "colour", message.colour()));
        properties.put("JMSXGroupID", message.group());
        Envelope envelope = new Envelope(UUID.randomUUID(), 1, ORDERS, false, message.priority(), 0, 0, 0);
        link.send(EncodedMessage.encode(envelope, Labels.NONE, properties, BodyType.NONE, ByteBuffer.allocate(0)))
                .await();
        ready.add(message);
    }

    private void receive(Consumer consumer) throws BrokerException {
        Optional<Sent> expected =
                ready.stream().filter(message -> isFor(consumer, message)).findFirst();
        Optional<Delivery> delivery = Optional.ofNullable(consumer.feed().fetch());

        assertThat(delivery.map(found -> found.message().properties().get("number")))
                .isEqualTo(expected.map(Sent::number));
        if (expected.isPresent()) {
            ready.remove(expected.get());
            away.add(new Away(expected.get(), consumer, delivery.orElseThrow().receipt()));
        }
    }

    private boolean isFor(Consumer consumer, Sent message) {
        return (consumer.colour() == null || consumer.colour() == message.colour())
                && away.stream()
                        .filter(other -> message.group() != null
                                && message.group().equals(other.message().group()))
                        .allMatch(other ->
                                other.consumer().equals(consumer) && consumer.ordering() == Ordering.SEQUENTIAL);
    }

    private void settle(Away taken, boolean commit) throws BrokerException {
        UnitOfWork unit = UnitOfWork.receiving(List.of(taken.receipt()));
        if (commit) {
            link.commit(unit).await();
        } else {
            link.rollback(unit).await();
            ready.add(taken.message());
        }
    }
}

package io.ferrymq.behaviour;

import static io.ferrymq.behaviour.fixture.Texts.textOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Behaviour;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Consumers that select by {@code shard = N}, which the broker indexes. */
class ShardedQueueTest extends Behaviour {
    private static final int SHARDS = 4;

    private record Sent(int priority, int number) {}

    private final List<NavigableSet<Sent>> expected = Stream.<NavigableSet<Sent>>generate(() -> new TreeSet<>(
                    Comparator.comparingInt(Sent::priority).reversed().thenComparingInt(Sent::number)))
            .limit(SHARDS)
            .toList();
    private int sentCount;

    @ParameterizedTest
    @CsvSource({"1, 64MiB, 40", "2, 0, 40", "3, 20KiB, 100", "4, 64MiB, 20000"})
    void eachGetsItsOwnInOrderThroughRollbacksAndLateStarts(long seed, String memoryBudget, int largestBurst)
            throws Exception {
        broker.restartWith("memoryBudget=" + memoryBudget);
        Random random = new Random(seed);
        JMSContext sender = broker.context(JMSContext.SESSION_TRANSACTED);
        JMSContext receiver = broker.context(JMSContext.SESSION_TRANSACTED);
        Map<Integer, JMSConsumer> consumers = new HashMap<>();
        IntFunction<JMSConsumer> consumerOf = shard ->
                consumers.computeIfAbsent(shard, unused -> receiver.createConsumer(ORDERS, "shard = " + shard));
        for (int round = 0; round < 60; round++) {
            sendBurst(sender, random, round == 20 ? largestBurst : random.nextInt(40));
            int shard = random.nextInt(SHARDS);
            List<Sent> taken = take(consumerOf.apply(shard), shard, random.nextInt(20));
            // Both endings leave nothing prefetched that the next burst could have overtaken.
            if (random.nextBoolean()) {
                receiver.rollback();
                expected.get(shard).addAll(taken);
            } else {
                receiver.commit();
                consumers.remove(shard).close();
            }
        }
        for (int shard = 0; shard < SHARDS; shard++) {
            take(consumerOf.apply(shard), shard, Integer.MAX_VALUE);
            assertThat(consumerOf.apply(shard).receiveNoWait()).isNull();
        }
    }

    private void sendBurst(JMSContext sender, Random random, int count) {
        for (int i = 0; i < count; i++) {
            int shard = random.nextInt(SHARDS);
            Sent sent = new Sent(random.nextInt(3), sentCount++);
            expected.get(shard).add(sent);
            sender.createProducer()
                    .setPriority(sent.priority())
                    .setProperty("shard", shard)
                    .send(ORDERS, sent.toString());
        }
        sender.commit();
    }

    private List<Sent> take(JMSConsumer consumer, int shard, int most) {
        List<Sent> taken = new ArrayList<>();
        while (taken.size() < most && !expected.get(shard).isEmpty()) {
            Sent next = expected.get(shard).pollFirst();
            assertThat(textOf(consumer.receiveNoWait())).isEqualTo(next.toString());
            taken.add(next);
        }
        return taken;
    }
}

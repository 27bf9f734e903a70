package io.ferrymq.behaviour.crash;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.jms.destination.FerryQueue;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Large messages that make a cluster purge its Raft log, which the {@link Load} is too light for. A few always wait, so that
 * a node's copy takes several slices.
 */
record Ballast(ConnectionFactory factory) {
    private static final Queue QUEUE = new FerryQueue("ballast");
    private static final List<String> WAITING = Texts.numbered(6, 1 << 20);

    /** The leader keeps 160 MiB of log, and more for a follower that has been silent for less than ten seconds. */
    private static final int ROUNDS_TO_FILL = 28;

    private static final int ROUNDS_TO_A_CHECKPOINT = 6;
    private static final Duration SILENCE = Duration.ofSeconds(10);

    void load() {
        try (JMSContext context = factory.createContext()) {
            Texts.send(context.createProducer(), QUEUE, WAITING);
        }
    }

    /** Leaves a node that has just been struck too far behind for the log. */
    void outrunTheLog() {
        Instant givenUp = Instant.now().plus(SILENCE);
        turnOver(ROUNDS_TO_FILL);
        eventually(() -> assertThat(Instant.now()).isAfter(givenUp));
        turnOver(ROUNDS_TO_A_CHECKPOINT);
    }

    /** Checks the waiting messages, and replaces them. */
    void turnOver(int rounds) {
        try (JMSContext context = factory.createContext(JMSContext.SESSION_TRANSACTED);
                JMSConsumer consumer = context.createConsumer(QUEUE)) {
            for (int round = 0; round < rounds; ) {
                try {
                    boolean whole = Texts.take(consumer, WAITING.size()).equals(WAITING);
                    Texts.send(context.createProducer(), QUEUE, WAITING);
                    context.commit();
                    assertThat(whole).as("the ballast is whole, and in order").isTrue();
                    round++;
                } catch (TransactionRolledBackRuntimeException e) {
                    // The leader has changed.
                }
            }
        }
    }
}

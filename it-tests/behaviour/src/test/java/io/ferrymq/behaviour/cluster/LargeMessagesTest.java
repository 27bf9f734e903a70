package io.ferrymq.behaviour.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Background;
import io.ferrymq.behaviour.fixture.Texts;
import io.ferrymq.faults.NodeProcess;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = ClusterFixture.SLOW, matches = ".*")
class LargeMessagesTest extends ClusterFixture {

    @Test
    void theLargestMessagesFromTwoProducersFitInTheUsualHeap() throws Exception {
        cluster.nodes().forEach(node -> node.process().withHeap("1g"));
        cluster.start().awaitLeader();
        byte[] body = new byte[99 << 20];
        new Random(1).nextBytes(body);

        Stream.generate(() -> Background.run(() -> {
                    try (JMSContext context = factory.createContext()) {
                        context.createProducer().send(ORDERS, body).send(ORDERS, body);
                    }
                }))
                .limit(2)
                .toList()
                .forEach(Background::result);

        try (JMSContext context = factory.createContext();
                JMSConsumer consumer = context.createConsumer(ORDERS)) {
            for (int count = 0; count < 4; count++) {
                assertThat(Arrays.equals(Texts.next(consumer).getBody(byte[].class), body))
                        .isTrue();
            }
            assertThat(consumer.receiveNoWait()).isNull();
        }
        assertThat(cluster.nodes()).extracting(NodeProcess::process).allMatch(process -> process.isAlive());
        assertThat(cluster.output()).doesNotContain("OutOfMemory");
    }
}

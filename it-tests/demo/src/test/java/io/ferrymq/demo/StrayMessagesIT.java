package io.ferrymq.demo;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.JMSContext;
import jakarta.jms.Topic;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Another program sends what a sample does not expect, and the pages go on working. */
@ExtendWith(SharedDemo.Resolver.class)
class StrayMessagesIT {
    private final SharedDemo demo;

    StrayMessagesIT(SharedDemo demo) {
        this.demo = demo;
    }

    @Test
    void theBackOfficeCatchesUpPastWhatIsNoPrice() throws Exception {
        try (JMSContext jms = demo.connect()) {
            Topic topic = jms.createTopic("prices.DOVER.HULL");
            jms.createProducer()
                    .setProperty("closing", true)
                    .send(topic, "No map")
                    .send(topic, Map.of("symbol", "HULL"))
                    .send(topic, Map.of("symbol", "HULL", "cents", 1234, "change", 0.0, "time", "2026-01-01T17:00"));
        }
        var ticker = new TickerPage(demo.url("ticker"));

        ticker.press("catch-up");

        assertThat(ticker.prices("closing-prices")).containsExactly("HULL DOVER 12.34");
    }

    @Test
    void theOrderPageShowsADeadLetterThatTheBrokerDidNotMake() throws Exception {
        try (JMSContext jms = demo.connect()) {
            jms.createProducer().send(jms.createQueue("DLQ.orders"), Map.of("customer", "Put here by hand"));
        }

        assertThat(new OrderPage(demo.url("")).rows("dead-letters")).contains(List.of("?", "Put here by hand"));
    }
}

package io.ferrymq.samples.ticker;

import io.ferrymq.samples.Ferry;
import io.ferrymq.samples.heartbeat.HeartbeatSender;
import jakarta.annotation.Resource;
import jakarta.ejb.Schedule;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Sends each stock's price to {@code prices.EXCHANGE.SYMBOL}. The container's lock guards the state. */
@Named
@Singleton
public class PricePublisher {
    /** The name in its heartbeats. */
    static final String SERVICE = "prices";

    private static final Duration LIVE_PRICE_LIFE = Duration.ofSeconds(5);
    private static final Duration CLOSING_PRICE_LIFE = Duration.ofDays(7);

    private List<Price> prices = Stream.of(Stock.values()).map(Price::usual).toList();
    private boolean running = true;
    private boolean marketOpen = true;

    @Resource(lookup = Ferry.CONNECTION_FACTORY)
    private ConnectionFactory factory;

    @Inject
    private HeartbeatSender heartbeats;

    /** The next price soon replaces this one, so it is not worth a transaction, the disk, or a late delivery. */
    @Schedule(hour = "*", minute = "*", second = "*", persistent = false)
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    void tick() {
        if (!running) {
            return;
        }
        if (marketOpen) {
            prices = prices.stream().map(Price::next).toList();
            try (JMSContext jms = factory.createContext()) {
                publish(
                        jms,
                        jms.createProducer()
                                .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                                .setTimeToLive(LIVE_PRICE_LIFE.toMillis()));
            }
        }
        // With or without prices, so that nobody takes a quiet market for a failure.
        heartbeats.beat(SERVICE);
    }

    /** Closing prices matter later too. They are persistent, and one transaction sends all or none. */
    public void closeMarket() {
        if (running && marketOpen) {
            try (JMSContext jms = factory.createContext()) {
                publish(
                        jms,
                        jms.createProducer()
                                .setTimeToLive(CLOSING_PRICE_LIFE.toMillis())
                                .setProperty("closing", true));
            }
            marketOpen = false;
        }
    }

    private void publish(JMSContext jms, JMSProducer producer) {
        for (Price price : prices) {
            // A selector cannot see the body, so what subscribers select by is a property as well.
            producer.setProperty("change", price.change())
                    .send(jms.createTopic(price.stock().topicName()), price.toMap());
        }
    }

    public void openMarket() {
        marketOpen = true;
    }

    public boolean isMarketOpen() {
        return marketOpen;
    }

    /** A publisher that is stopped tells nobody, just as one that has crashed. */
    public void setRunning(boolean running) {
        this.running = running;
    }

    public boolean isRunning() {
        return running;
    }
}

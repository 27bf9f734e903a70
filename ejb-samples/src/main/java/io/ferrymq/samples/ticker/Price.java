package io.ferrymq.samples.ticker;

import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.logging.Logger;

/** A price as it travels: the body of a {@code MapMessage}. The change is in percent of the price before. */
public record Price(Stock stock, long cents, double change, LocalDateTime time) {
    static Price usual(Stock stock) {
        return new Price(stock, stock.usualCents(), 0, LocalDateTime.now(ZoneOffset.UTC));
    }

    /** Any program can send to a topic. What is no price is passed over, since a second attempt would fail too. */
    static Optional<Price> from(Message message) {
        try {
            var body = (MapMessage) message;
            return Optional.of(new Price(
                    Stock.valueOf(body.getString("symbol")),
                    body.getLong("cents"),
                    body.getDouble("change"),
                    LocalDateTime.parse(body.getString("time"))));
        } catch (JMSException | RuntimeException e) {
            Logger.getLogger(Price.class.getName()).warning("Passed over a message that is no price.");
            return Optional.empty();
        }
    }

    Map<String, Object> toMap() {
        return Map.of("symbol", stock.name(), "cents", cents, "change", change, "time", time.toString());
    }

    /** A random step, with a pull towards the usual price. */
    Price next() {
        double pull = 10.0 * (stock.usualCents() - cents) / cents;
        double percent = Math.round(10 * (pull + ThreadLocalRandom.current().nextDouble(-2, 2))) / 10.0;
        return new Price(stock, Math.round(cents * (1 + percent / 100)), percent, LocalDateTime.now(ZoneOffset.UTC));
    }

    public BigDecimal amount() {
        return BigDecimal.valueOf(cents, 2);
    }
}

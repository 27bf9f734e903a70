package io.ferrymq.samples.ticker;

import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** A price as it travels: the body of a {@code MapMessage}. The change is in percent of the price before. */
public record Price(Stock stock, long cents, double change, LocalDateTime time) {
    static Price usual(Stock stock) {
        return new Price(stock, stock.usualCents(), 0, LocalDateTime.now(ZoneOffset.UTC));
    }

    static Price from(Message message) throws JMSException {
        var body = (MapMessage) message;
        return new Price(
                Stock.valueOf(body.getString("symbol")),
                body.getLong("cents"),
                body.getDouble("change"),
                LocalDateTime.parse(body.getString("time")));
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

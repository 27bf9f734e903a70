package io.ferrymq.samples.ticker;

import io.ferrymq.samples.Ferry;
import io.ferrymq.samples.Latest;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Named;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Topic;
import java.util.List;

/**
 * A subscriber that is nearly always away. Its durable subscription keeps the closing prices until it comes for them,
 * through a restart of the server too. The container's lock guards the state.
 */
@Named
@Singleton
@Startup
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class BackOffice {
    private final Latest<Price> closingPrices = new Latest<>(3 * Stock.values().length);

    @Resource(lookup = Ferry.CONNECTION_FACTORY)
    private ConnectionFactory factory;

    @Resource(lookup = PriceTopics.ALL)
    private Topic allPrices;

    /** A subscription keeps only what is sent after it was made. Making it again changes nothing. */
    @PostConstruct
    void subscribe() {
        try (JMSContext jms = factory.createContext()) {
            connect(jms).close();
        }
    }

    public void catchUp() {
        try (JMSContext jms = factory.createContext();
                JMSConsumer consumer = connect(jms)) {
            for (Message missed = consumer.receiveNoWait(); missed != null; missed = consumer.receiveNoWait()) {
                Price.from(missed).ifPresent(closingPrices::add);
            }
        }
    }

    public List<Price> closingPrices() {
        return closingPrices.newestFirst();
    }

    /** A shared subscription needs no client ID, which a pooled connection may not set. */
    private JMSConsumer connect(JMSContext jms) {
        return jms.createSharedDurableConsumer(allPrices, "back-office", "closing = TRUE");
    }
}

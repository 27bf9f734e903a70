package io.ferrymq.samples.ticker;

import io.ferrymq.samples.Ferry;
import jakarta.ejb.Singleton;
import jakarta.jms.JMSDestinationDefinition;

/** Gives JNDI names to what the subscribers ask for. In a topic's name, * is any one word and # any number of words. */
@Singleton
@JMSDestinationDefinition(
        name = PriceTopics.ALL,
        destinationName = "prices.#",
        interfaceName = "jakarta.jms.Topic",
        resourceAdapter = Ferry.ADAPTER)
@JMSDestinationDefinition(
        name = PriceTopics.DOVER,
        destinationName = "prices.DOVER.*",
        interfaceName = "jakarta.jms.Topic",
        resourceAdapter = Ferry.ADAPTER)
public class PriceTopics {
    static final String ALL = "java:app/jms/allPrices";
    static final String DOVER = "java:app/jms/doverPrices";
}

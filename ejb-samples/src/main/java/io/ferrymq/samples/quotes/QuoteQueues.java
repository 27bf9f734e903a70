package io.ferrymq.samples.quotes;

import io.ferrymq.samples.Ferry;
import jakarta.ejb.Singleton;
import jakarta.jms.JMSDestinationDefinition;

/** Gives the queues their JNDI names. */
@Singleton
@JMSDestinationDefinition(
        name = QuoteQueues.REQUESTS,
        destinationName = "quotes.requests",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = Ferry.ADAPTER)
@JMSDestinationDefinition(
        name = QuoteQueues.REPLIES,
        destinationName = "quotes.replies",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = Ferry.ADAPTER)
public class QuoteQueues {
    static final String REQUESTS = "java:app/jms/quoteRequests";
    static final String REPLIES = "java:app/jms/quoteReplies";
}

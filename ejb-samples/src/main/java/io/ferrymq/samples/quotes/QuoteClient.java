package io.ferrymq.samples.quotes;

import io.ferrymq.samples.Ferry;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.time.Duration;
import java.util.Optional;

/**
 * Asks for a quote and waits for the reply, in two ways. Each returns nothing if the time runs out.
 *
 * <p>It must run outside a transaction, which would hold the request back until the wait for its reply was over.
 */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class QuoteClient {
    static final Duration TIMEOUT = Duration.ofSeconds(3);

    @Resource(lookup = Ferry.CONNECTION_FACTORY)
    private ConnectionFactory factory;

    @Resource(lookup = QuoteQueues.REQUESTS)
    private Queue requests;

    @Resource(lookup = QuoteQueues.REPLIES)
    private Queue sharedReplies;

    /** Nobody else can receive from the queue, so whatever arrives is the reply. The queue ends with the context. */
    public Optional<Quote> askOnTemporaryQueue(Trip trip) throws JMSException {
        try (JMSContext jms = factory.createContext()) {
            Queue replies = jms.createTemporaryQueue();
            send(jms, trip, replies);
            return receive(jms.createConsumer(replies));
        }
    }

    /** Everybody's replies are on one queue, so a selector picks the one that names this request. */
    public Optional<Quote> askOnSharedQueue(Trip trip) throws JMSException {
        try (JMSContext jms = factory.createContext()) {
            String requestId = send(jms, trip, sharedReplies);
            return receive(jms.createConsumer(sharedReplies, "JMSCorrelationID = '" + requestId + "'"));
        }
    }

    /** Returns the request's ID. The request is of no use once nobody waits, so it expires then. */
    private String send(JMSContext jms, Trip trip, Queue replyTo) throws JMSException {
        Message request = trip.toMessage(jms);
        jms.createProducer()
                .setJMSReplyTo(replyTo)
                .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                .setTimeToLive(TIMEOUT.toMillis())
                .send(requests, request);
        return request.getJMSMessageID();
    }

    private static Optional<Quote> receive(JMSConsumer consumer) throws JMSException {
        Message reply = consumer.receive(TIMEOUT.toMillis());
        return reply == null ? Optional.empty() : Optional.of(Quote.from(reply));
    }
}

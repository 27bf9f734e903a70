package io.ferrymq.samples.quotes;

import io.ferrymq.samples.Ferry;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.StreamMessage;
import java.util.Map;

/** Replies to wherever a request says, so it need not know which kind of queue that is. */
@MessageDriven(
        activationConfig =
                @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = QuoteQueues.REQUESTS))
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class QuoteService implements MessageListener {
    private static final Map<String, Long> PASSENGER_CENTS = Map.of("Calais", 3250L, "Dublin", 4800L, "Bergen", 11900L);
    private static final long CAR_CENTS = 6000;

    @Resource(lookup = Ferry.CONNECTION_FACTORY)
    private ConnectionFactory factory;

    @Override
    public void onMessage(Message request) {
        try {
            Trip trip = Trip.from(request);
            Long passengerCents = PASSENGER_CENTS.get(trip.port());
            // Silent about other ports on purpose, to show the timeout. A real service would reply with a refusal.
            if (passengerCents != null) {
                reply(request, trip.passengers() * passengerCents + (trip.car() ? CAR_CENTS : 0));
            }
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }

    private void reply(Message request, long cents) throws JMSException {
        try (JMSContext jms = factory.createContext()) {
            StreamMessage reply = jms.createStreamMessage();
            reply.writeLong(cents);
            // A reply that comes too late must expire, or it would stay on the shared queue for ever.
            jms.createProducer()
                    .setJMSCorrelationID(request.getJMSMessageID())
                    .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                    .setTimeToLive(QuoteClient.TIMEOUT.toMillis())
                    .send(request.getJMSReplyTo(), reply);
        } catch (InvalidDestinationRuntimeException e) {
            // The client named no queue, or has given up and its temporary one has gone. A retry would not help.
        }
    }
}

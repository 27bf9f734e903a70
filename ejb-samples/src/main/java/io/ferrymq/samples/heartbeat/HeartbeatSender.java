package io.ferrymq.samples.heartbeat;

import io.ferrymq.samples.Ferry;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSContext;

/**
 * Says that a service is alive. Call {@link #beat} every second from the loop that does the service's work: a timer of
 * its own would beat on while the service hung.
 */
@Stateless
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class HeartbeatSender {
    @Resource(lookup = Ferry.CONNECTION_FACTORY)
    private ConnectionFactory factory;

    /** The service's name is one word of a topic's name, so it holds no dot. */
    public void beat(String service) {
        try (JMSContext jms = factory.createContext()) {
            // It needs no body, and it must not outlive the news that it brings.
            jms.createProducer()
                    .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                    .setTimeToLive(HeartbeatMonitor.PATIENCE.toMillis())
                    .setProperty("service", service)
                    .send(jms.createTopic("heartbeats." + service), jms.createMessage());
        }
    }
}

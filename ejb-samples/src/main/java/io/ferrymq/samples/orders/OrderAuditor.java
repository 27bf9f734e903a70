package io.ferrymq.samples.orders;

import io.ferrymq.api.BatchListener;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;

/**
 * Audits confirmed orders in batches. Up to 100 messages share one transaction, one row and one disk sync, and are
 * consumed together or not at all. {@link BatchListener} is Ferry's own interface; the standard has none for batches.
 */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = OrderQueues.AUDIT),
            @ActivationConfigProperty(propertyName = "batchSize", propertyValue = "100"),
            @ActivationConfigProperty(propertyName = "batchWait", propertyValue = "500"),
            @ActivationConfigProperty(propertyName = "maxSessions", propertyValue = "1")
        })
public class OrderAuditor implements BatchListener {
    @PersistenceContext
    private EntityManager database;

    @Override
    public void onMessages(List<Message> messages) {
        try {
            int itemCount = 0;
            for (Message message : messages) {
                itemCount += Order.from(message).quantity();
            }
            database.persist(new AuditedBatch(messages.size(), itemCount));
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}

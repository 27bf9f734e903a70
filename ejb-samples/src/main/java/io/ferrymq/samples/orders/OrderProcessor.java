package io.ferrymq.samples.orders;

import io.ferrymq.samples.Ferry;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

/**
 * Step 2: stores an order, confirms it and reports it for audit. The receipt, the row and the two sends are one
 * container-managed XA transaction, so all happen or none does. An order that fails is retried after 1, 2 and 4
 * seconds, and then moved to {@code DLQ.orders}.
 */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = OrderQueues.ORDERS),
            @ActivationConfigProperty(propertyName = "maxDeliveryAttempts", propertyValue = "4"),
            @ActivationConfigProperty(propertyName = "redeliveryDelay", propertyValue = "1000")
        })
public class OrderProcessor implements MessageListener {
    @PersistenceContext
    private EntityManager database;

    @Resource(lookup = Ferry.CONNECTION_FACTORY)
    private ConnectionFactory factory;

    @Resource(lookup = OrderQueues.CONFIRMATIONS)
    private Queue confirmations;

    @Resource(lookup = OrderQueues.AUDIT)
    private Queue audit;

    @Inject
    private FailureLog failureLog;

    @Override
    public void onMessage(Message message) {
        try {
            process(Order.from(message), message.getIntProperty("JMSXDeliveryCount"));
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }

    private void process(Order order, int attempt) {
        database.persist(new ConfirmedOrder(order));
        try (JMSContext jms = factory.createContext()) {
            jms.createProducer().send(confirmations, order.id()).send(audit, order.toMap());
        }

        // Checked last on purpose, to show that the rollback takes back the row and the messages.
        if (!order.product().inStock()) {
            failureLog.add(order, attempt);
            throw new OutOfStockException(order.product());
        }
    }
}

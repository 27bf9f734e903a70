package io.ferrymq.samples.orders;

import io.ferrymq.samples.Ferry;
import jakarta.ejb.Singleton;
import jakarta.jms.JMSDestinationDefinition;

/** Gives the queues their JNDI names. The broker makes each on first use. */
@Singleton
@JMSDestinationDefinition(
        name = OrderQueues.ORDERS,
        destinationName = "orders",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = Ferry.ADAPTER)
@JMSDestinationDefinition(
        name = OrderQueues.CONFIRMATIONS,
        destinationName = "confirmations",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = Ferry.ADAPTER)
@JMSDestinationDefinition(
        name = OrderQueues.AUDIT,
        destinationName = "audit",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = Ferry.ADAPTER)
@JMSDestinationDefinition(
        name = OrderQueues.DEAD_LETTERS,
        destinationName = "DLQ.orders",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = Ferry.ADAPTER)
public class OrderQueues {
    static final String ORDERS = "java:app/jms/orders";
    static final String CONFIRMATIONS = "java:app/jms/confirmations";
    static final String AUDIT = "java:app/jms/audit";
    static final String DEAD_LETTERS = "java:app/jms/deadOrders";
}

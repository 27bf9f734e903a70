package io.ferrymq.samples.orders;

import io.ferrymq.samples.Ferry;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;

/** Step 1: sends an order. When {@link #place} returns, its transaction has committed and the order is on disk. */
@Stateless
public class OrderDesk {
    @Resource(lookup = Ferry.CONNECTION_FACTORY)
    private ConnectionFactory factory;

    @Resource(lookup = OrderQueues.ORDERS)
    private Queue orders;

    public void place(Order order) {
        try (JMSContext jms = factory.createContext()) {
            jms.createProducer().send(orders, order.toMap());
        }
    }
}

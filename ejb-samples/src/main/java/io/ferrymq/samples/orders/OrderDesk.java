package io.ferrymq.samples.orders;

import io.ferrymq.samples.Ferry;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.util.List;

/** Step 1: sends orders, all or none. When {@link #place} returns, they are committed and on disk. */
@Stateless
public class OrderDesk {
    @Resource(lookup = Ferry.CONNECTION_FACTORY)
    private ConnectionFactory factory;

    @Resource(lookup = OrderQueues.ORDERS)
    private Queue queue;

    public void place(List<Order> orders) {
        try (JMSContext jms = factory.createContext()) {
            for (Order order : orders) {
                jms.createProducer().send(queue, order.toMap());
            }
        }
    }
}

package io.ferrymq.benchmark.container.beans;

import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.messages.Bodies;
import io.ferrymq.benchmark.messages.Form;
import jakarta.annotation.Resource;
import jakarta.ejb.Stateless;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;

/** Fills and empties queues between timings, with many messages to a transaction. */
@Stateless
public class BatchBean {
    @Resource(lookup = Names.FACTORY)
    private ConnectionFactory factory;

    public void send(Queue queue, List<byte[]> bodies, Form form, int deliveryMode) throws JMSException {
        try (Connection connection = factory.createConnection()) {
            Session session = Messaging.openSession(connection);
            MessageProducer producer = session.createProducer(queue);
            for (byte[] body : bodies) {
                int priority = form.priority(Payloads.claimedNumber(body));
                producer.send(form.write(session, body), deliveryMode, priority, Message.DEFAULT_TIME_TO_LIVE);
            }
        }
    }

    /** Returns fewer than the most only if the queue has given nothing for that long. */
    public List<byte[]> receive(Queue queue, int most, long patienceMillis) throws JMSException {
        try (Connection connection = factory.createConnection()) {
            connection.start();
            MessageConsumer consumer = Messaging.openSession(connection).createConsumer(queue);
            List<byte[]> bodies = new ArrayList<>();
            while (bodies.size() < most) {
                Message message = consumer.receive(patienceMillis);
                if (message == null) {
                    break;
                }
                bodies.add(Bodies.of(message));
            }
            return bodies;
        }
    }
}

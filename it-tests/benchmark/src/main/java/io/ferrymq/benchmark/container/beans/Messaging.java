package io.ferrymq.benchmark.container.beans;

import io.ferrymq.benchmark.messages.Bodies;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Session;

/** The steps through the classic API that several beans share. Bodies travel as bytes messages. */
final class Messaging {
    private Messaging() {}

    /** The transaction overrides both arguments, but ActiveMQ's adapter lacks the method that takes none. */
    static Session openSession(Connection connection) throws JMSException {
        return connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
    }

    static void send(ConnectionFactory factory, Queue queue, byte[] body) throws JMSException {
        try (Connection connection = factory.createConnection()) {
            Session session = openSession(connection);
            session.createProducer(queue).send(Bodies.message(session, body));
        }
    }
}

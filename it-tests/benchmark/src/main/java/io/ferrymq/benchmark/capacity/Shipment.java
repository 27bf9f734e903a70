package io.ferrymq.benchmark.capacity;

import static java.util.Objects.requireNonNull;

import io.ferrymq.benchmark.measure.Audit;
import io.ferrymq.benchmark.measure.Payloads;
import io.ferrymq.benchmark.messages.Bodies;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;

/** A series of messages that is sent and received in transactions, and audited. Owned by one thread. */
final class Shipment {
    static final int USUAL_BYTES = 1024;
    static final int USUAL_TRANSACTION = 100;

    private static final long PATIENCE_MILLIS = 300_000;

    /** Sends one message of the series. */
    interface Sender {
        void send(int number, Message message) throws JMSException;
    }

    private final Payloads payloads;
    private final Audit audit;
    private final int transactionSize;
    private int received;

    Shipment(int count, int bodyBytes, int transactionSize) {
        this.transactionSize = transactionSize;
        payloads = new Payloads(count, bodyBytes);
        audit = new Audit("a shipment", payloads);
    }

    Shipment(int count) {
        this(count, USUAL_BYTES, USUAL_TRANSACTION);
    }

    /** Returns a transacted session on a new, started connection. */
    static Session sessionOn(Connection connection) throws JMSException {
        connection.start();
        return connection.createSession(true, Session.SESSION_TRANSACTED);
    }

    void send(Session session, String queue) throws JMSException {
        MessageProducer producer = session.createProducer(session.createQueue(queue));
        send(session, (number, message) -> producer.send(message));
    }

    void send(Session session, Sender sender) throws JMSException {
        for (int number = 0; number < payloads.count(); number++) {
            sender.send(number, Bodies.message(session, payloads.body(number)));
            commitIfDue(session, number + 1);
        }
    }

    void receiveOne(Session session, MessageConsumer consumer) throws JMSException {
        audit.record(Bodies.of(requireNonNull(consumer.receive(PATIENCE_MILLIS), "A message has not come")));
        commitIfDue(session, ++received);
        if (received == payloads.count()) {
            audit.verify();
        }
    }

    void receiveRest(Session session, MessageConsumer consumer) throws JMSException {
        while (received < payloads.count()) {
            receiveOne(session, consumer);
        }
    }

    void receive(Session session, String queue) throws JMSException {
        try (MessageConsumer consumer = session.createConsumer(session.createQueue(queue))) {
            receiveRest(session, consumer);
        }
    }

    private void commitIfDue(Session session, int done) throws JMSException {
        if (done % transactionSize == 0 || done == payloads.count()) {
            session.commit();
        }
    }
}

package io.ferrymq.benchmark.capacity;

import io.ferrymq.benchmark.Labelled;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** A way to load a broker with many of something. Each leaves it empty, and returns how many it handled a second. */
enum Strain implements Labelled {
    /** Each queue gets a consumer and ten messages. */
    DESTINATIONS(10_000) {
        @Override
        double apply(ConnectionFactory factory, Session session, int size) throws JMSException {
            return spread(
                    session,
                    size,
                    number -> session.createQueue("queue." + number),
                    number -> session.createQueue("queue." + number));
        }
    },
    /** The same with topics, each of which has a subscriber with a wildcard. */
    WILDCARDS(10_000) {
        @Override
        double apply(ConnectionFactory factory, Session session, int size) throws JMSException {
            return spread(
                    session,
                    size,
                    number -> session.createTopic("topic." + number + ".news"),
                    number -> session.createTopic("topic." + number + ".*"));
        }
    },
    /** All connect, and then each sends and receives ten messages. */
    CONNECTIONS(2_000) {
        @Override
        double apply(ConnectionFactory factory, Session session, int size) throws JMSException {
            Clock clock = new Clock();
            List<Connection> connections = new ArrayList<>();
            for (int number = 0; number < size; number++) {
                connections.add(factory.createConnection());
            }
            for (Connection connection : connections) {
                pass(new Shipment(EACH), Shipment.sessionOn(connection));
            }
            for (Connection connection : connections) {
                connection.close();
            }
            return clock.perSecond(size);
        }
    },
    /** All wait at once, and fall due in no order. The wait itself is not timed. */
    DELAYED(1_000_000) {
        @Override
        double apply(ConnectionFactory factory, Session session, int size) throws JMSException, InterruptedException {
            long firstDue = System.currentTimeMillis() + 5000 + size / 25;
            int spreadMillis = size / 1000;
            Shipment shipment = new Shipment(size);
            MessageProducer producer = session.createProducer(session.createQueue(QUEUE));
            Random random = new Random(size);
            Clock sending = new Clock();
            shipment.send(session, (number, message) -> {
                long untilFirstDue = firstDue - System.currentTimeMillis();
                if (untilFirstDue < 0) {
                    throw new IllegalStateException(
                            "Sending was too slow for all the delayed messages to wait at once");
                }
                producer.setDeliveryDelay(untilFirstDue + random.nextInt(spreadMillis));
                producer.send(message);
            });
            double millis = sending.millis();
            TimeUnit.MILLISECONDS.sleep(firstDue - System.currentTimeMillis());
            Clock receiving = new Clock();
            shipment.receive(session, QUEUE);
            return 1000.0 * size / (millis + receiving.millis());
        }
    },
    /** One transaction sends them all, and one receives them. */
    TRANSACTION(100_000) {
        @Override
        double apply(ConnectionFactory factory, Session session, int size) throws JMSException {
            Clock clock = new Clock();
            pass(new Shipment(size, Shipment.USUAL_BYTES, size), session);
            return clock.perSecond(size);
        }
    },
    /** Only the search for the last message is timed. */
    SELECTOR(1_000_000) {
        @Override
        double apply(ConnectionFactory factory, Session session, int size) throws JMSException {
            Shipment shipment = new Shipment(size);
            MessageProducer producer = session.createProducer(session.createQueue(QUEUE));
            shipment.send(session, (number, message) -> {
                message.setIntProperty("number", number + 1);
                producer.send(message);
            });
            Clock clock = new Clock();
            try (MessageConsumer consumer = session.createConsumer(session.createQueue(QUEUE), "number >= " + size)) {
                shipment.receiveOne(session, consumer);
            }
            double perSecond = clock.perSecond(size);
            shipment.receive(session, QUEUE);
            return perSecond;
        }
    },
    /** Bodies of 32 bytes fill a queue, which is then drained. */
    SMALL(10_000_000) {
        @Override
        double apply(ConnectionFactory factory, Session session, int size) throws JMSException {
            Clock clock = new Clock();
            pass(new Shipment(size, 32, 1000), session);
            return clock.perSecond(size);
        }
    };

    private static final String QUEUE = "queue";
    private static final int EACH = 10;

    private interface Namer {
        Destination destination(int number) throws JMSException;
    }

    private final int fullSize;

    Strain(int fullSize) {
        this.fullSize = fullSize;
    }

    abstract double apply(ConnectionFactory factory, Session session, int size)
            throws JMSException, InterruptedException;

    /** A tenth of the full size, and the full size. */
    List<Integer> sizes() {
        return List.of(fullSize / 10, fullSize);
    }

    String rowAt(int size) {
        return String.format(Locale.ROOT, "%s, %,d", label(), size);
    }

    private static void pass(Shipment shipment, Session session) throws JMSException {
        shipment.send(session, QUEUE);
        shipment.receive(session, QUEUE);
    }

    private static double spread(Session session, int size, Namer target, Namer source) throws JMSException {
        Clock clock = new Clock();
        List<MessageConsumer> consumers = new ArrayList<>();
        for (int number = 0; number < size; number++) {
            consumers.add(session.createConsumer(source.destination(number)));
        }
        Shipment shipment = new Shipment(EACH * size);
        MessageProducer producer = session.createProducer(null);
        shipment.send(session, (number, message) -> producer.send(target.destination(number % size), message));
        for (int number = 0; number < EACH * size; number++) {
            shipment.receiveOne(session, consumers.get(number / EACH));
        }
        for (MessageConsumer consumer : consumers) {
            consumer.close();
        }
        return clock.perSecond(size);
    }
}

package io.ferrymq.bridges;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;

/** Numbered, persistent messages. */
final class Traffic {
    static final Duration PATIENCE = Duration.ofMinutes(2);
    static final int BODY_BYTES = 200;

    private static final int PER_TRANSACTION = 2000;

    private Traffic() {}

    static void send(Side side, String queue, int from, int to) throws JMSException {
        try (Connection connection = side.connect()) {
            Session session = connection.createSession(true, Session.SESSION_TRANSACTED);
            MessageProducer producer = session.createProducer(session.createQueue(queue));
            for (int number = from; number < to; number++) {
                BytesMessage message = session.createBytesMessage();
                message.writeBytes(bodyOf(number));
                producer.send(message);
                if (number % PER_TRANSACTION == 0) {
                    session.commit();
                }
            }
            session.commit();
        }
    }

    /** Consumes the queue, which must have exactly the messages from zero to the last, in their order. */
    static void audit(Side side, String queue, int last) throws JMSException {
        try (Connection connection = side.connect()) {
            connection.start();
            Session session = connection.createSession(true, Session.SESSION_TRANSACTED);
            MessageConsumer consumer = session.createConsumer(session.createQueue(queue));
            for (int number = 0; number <= last; number++) {
                Message message = consumer.receive(PATIENCE.toMillis());
                assertThat(message).as("message %d of %s", number, queue).isNotNull();
                byte[] body = message.getBody(byte[].class);
                if (!Arrays.equals(body, bodyOf(number))) {
                    throw new AssertionError("The queue %s has message %d where %d should be"
                            .formatted(queue, ByteBuffer.wrap(body).getInt(), number));
                }
                if (number % PER_TRANSACTION == 0) {
                    session.commit();
                }
            }
            session.commit();
            assertThat(consumer.receiveNoWait()).as("one more in %s", queue).isNull();
        }
    }

    private static byte[] bodyOf(int number) {
        ByteBuffer body = ByteBuffer.allocate(BODY_BYTES);
        while (body.hasRemaining()) {
            body.putInt(number);
        }
        return body.array();
    }
}

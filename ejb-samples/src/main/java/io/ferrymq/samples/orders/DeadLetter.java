package io.ferrymq.samples.orders;

import jakarta.jms.JMSException;
import jakarta.jms.Message;

/** An order that ran out of attempts, with what the broker noted on it. */
public record DeadLetter(Order order, String origin, int attempts, String failure) {
    static DeadLetter from(Message message) throws JMSException {
        return new DeadLetter(
                Order.from(message),
                message.getStringProperty("JMS_FerryOrigin"),
                message.getIntProperty("JMS_FerryAttempts"),
                message.getStringProperty("JMS_FerryFailure"));
    }
}

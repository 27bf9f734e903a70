package io.ferrymq.samples.orders;

import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import java.util.Objects;

/** A message that ran out of attempts, with what the broker noted on it. It may have failed for being no order. */
public record DeadLetter(String orderId, String customer, String origin, String attempts, String failure) {
    static DeadLetter from(Message message) throws JMSException {
        return new DeadLetter(
                entry(message, "id"),
                entry(message, "customer"),
                message.getStringProperty("JMS_FerryOrigin"),
                message.getStringProperty("JMS_FerryAttempts"),
                message.getStringProperty("JMS_FerryFailure"));
    }

    private static String entry(Message message, String name) throws JMSException {
        return Objects.toString(message instanceof MapMessage body ? body.getObject(name) : null, "?");
    }
}

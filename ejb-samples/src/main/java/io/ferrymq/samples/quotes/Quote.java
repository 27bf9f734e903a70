package io.ferrymq.samples.quotes;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import java.math.BigDecimal;

/** A fare, with the headers that led its reply back to whoever asked. */
public record Quote(BigDecimal fare, String replyQueue, String correlationId) {
    static Quote from(Message reply) throws JMSException {
        return new Quote(
                BigDecimal.valueOf(((StreamMessage) reply).readLong(), 2),
                ((Queue) reply.getJMSDestination()).getQueueName(),
                reply.getJMSCorrelationID());
    }
}

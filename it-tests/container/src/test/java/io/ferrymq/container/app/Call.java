package io.ferrymq.container.app;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.Topic;

/** One call of a bean's {@code onMessage}. */
public record Call(String destination, String text, int attempt, boolean redelivered, long atMillis) {

    public static Call of(Message message) {
        try {
            return new Call(
                    message.getJMSDestination() instanceof Queue queue
                            ? queue.getQueueName()
                            : ((Topic) message.getJMSDestination()).getTopicName(),
                    Post.textOf(message),
                    message.getIntProperty("JMSXDeliveryCount"),
                    message.getJMSRedelivered(),
                    System.currentTimeMillis());
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the text and the attempt, as in {@code order#2}. */
    public String label() {
        return text + "#" + attempt;
    }
}

package io.ferrymq.api;

import jakarta.jms.Message;
import java.util.List;

/**
 * What a message-driven bean implements, in place of {@link jakarta.jms.MessageListener}, to handle many messages in
 * one transaction. The activation properties {@code batchSize} and {@code batchWait} shape the batches.
 */
public interface BatchListener {
    /**
     * Handles messages that succeed or fail together. After a failure each comes again in a batch of its own, so that
     * only a bad one uses up its attempts.
     *
     * @param messages at least one, in delivery order; the list cannot be changed
     */
    void onMessages(List<Message> messages);
}

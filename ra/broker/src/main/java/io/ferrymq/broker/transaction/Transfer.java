package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.message.EncodedMessage;
import org.jspecify.annotations.Nullable;

/** A waiting message, and what takes its place in another backlog. */
public record Transfer(QueuedMessage original, EncodedMessage replacement, Target target) {
    /**
     * A queue, or one subscription to a topic.
     *
     * @param subscription null for a queue, which is made if need be
     */
    public record Target(Address source, @Nullable Backlog subscription) {}
}

package io.ferrymq.server.bridge.foreign;

import io.ferrymq.protocol.message.EncodedMessage;
import org.jspecify.annotations.Nullable;

/**
 * What a pull remembers from run to run, so as not to take messages that it must give back. The other provider counts
 * each return, and after a few it dead-letters or discards the message. Owned by the route's thread.
 */
final class Caution {
    /** The first message of the batch that this broker refused last, until it has room for that. */
    @Nullable
    EncodedMessage refused;

    /** How many messages of refused batches are still to come. They go singly, so each is refused once more at most. */
    int singles;

    /** A message could not be moved to the provider's dead-letter queue, and that has not been reached since. */
    boolean lacksDeadLetterQueue;
}

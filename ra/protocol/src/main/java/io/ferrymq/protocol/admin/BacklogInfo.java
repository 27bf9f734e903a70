package io.ferrymq.protocol.admin;

import io.ferrymq.protocol.message.Address;

/**
 * The state of a queue or subscription.
 *
 * @param source the queue, or the topic or pattern that is subscribed to
 * @param selector a subscription's, or empty
 * @param depth all its messages: those that wait, are delayed, or are in flight
 * @param delayed those that are not due yet, or wait for their next attempt
 * @param inFlight those that are with a consumer, prefetched ones too, or in a prepared branch
 * @param bytes the size of all its messages, with their headers
 * @param oldestAgeMillis since the earliest arrival that still waits was sent; zero if none waits
 * @param deadLetterQueue the name of the queue that its dead letters go to, or empty if it has none
 * @param deadLetters the depth of that queue
 */
public record BacklogInfo(
        BacklogId id,
        Address source,
        String selector,
        boolean paused,
        int consumers,
        long depth,
        long delayed,
        long inFlight,
        long bytes,
        long oldestAgeMillis,
        Traffic traffic,
        String deadLetterQueue,
        long deadLetters) {
    /** A longer selector is cut short. */
    public static final int MOST_SELECTOR_CHARACTERS = 1000;

    public boolean holdsDeadLetters() {
        return id.kind() == BacklogId.Kind.QUEUE && id.name().startsWith(DeadLetters.QUEUE_PREFIX);
    }
}

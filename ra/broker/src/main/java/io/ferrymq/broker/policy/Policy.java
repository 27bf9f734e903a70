package io.ferrymq.broker.policy;

import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.message.Address;

/**
 * All that is laid down for one queue or subscription.
 *
 * @param retries holds beside each consumer's own
 * @param expiryQueue see {@link #expiryQueueOf}
 * @param autoCreate whether first use may make the destination
 */
public record Policy(
        long maxMessages,
        long maxBytes,
        WhenFull whenFull,
        RetryPolicy retries,
        String expiryQueue,
        boolean autoCreate) {
    public static final long UNLIMITED = Long.MAX_VALUE;
    static final String NO_QUEUE = "none";
    static final String OWN_DEAD_LETTER_QUEUE = "DLQ.*";

    public static final Policy DEFAULT =
            new Policy(UNLIMITED, UNLIMITED, WhenFull.REFUSE, RetryPolicy.AT_ONCE, NO_QUEUE, true);

    /** What happens at {@code maxMessages} or {@code maxBytes}. */
    public enum WhenFull {
        REFUSE,
        DROP_OLDEST,
        DEAD_LETTER_OLDEST
    }

    public boolean refusesWhenFull() {
        return hasLimit() && whenFull == WhenFull.REFUSE;
    }

    public boolean evictsWhenFull() {
        return hasLimit() && whenFull != WhenFull.REFUSE;
    }

    public boolean keepsExpired() {
        return !expiryQueue.equals(NO_QUEUE);
    }

    /** Returns where a queue's or subscription's expired messages go, if it {@linkplain #keepsExpired keeps} them. */
    public Address expiryQueueOf(String origin) {
        return expiryQueue.equals(OWN_DEAD_LETTER_QUEUE) ? Names.deadLetterQueueOf(origin) : Address.queue(expiryQueue);
    }

    public boolean hasLimit() {
        return maxMessages != UNLIMITED || maxBytes != UNLIMITED;
    }
}

package io.ferrymq.broker.backlog;

/** How a message's stay in a backlog ends. */
public enum Fate {
    CONSUMED,
    EXPIRED,
    DEAD_LETTERED,
    /** It was the oldest at its policy's limit. */
    DROPPED,
    /** An operator purged or moved it, or its queue or subscription was deleted. */
    REMOVED
}

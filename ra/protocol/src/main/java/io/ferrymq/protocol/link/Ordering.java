package io.ferrymq.protocol.link;

/** How a consumer works through its messages, which decides what the broker must hold back to keep them in order. */
public enum Ordering {
    /** One after the other. It may hold several of one group, whose other messages go to nobody else meanwhile. */
    SEQUENTIAL,
    /** Like {@link #SEQUENTIAL}, and it gets nothing while a message that it selects is being retried. */
    STRICT,
    /** Several at once, so it gets a group's next message only when the one before has been settled. */
    PARALLEL
}

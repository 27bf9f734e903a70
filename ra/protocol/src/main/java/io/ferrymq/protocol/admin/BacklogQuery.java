package io.ferrymq.protocol.admin;

/**
 * Which queues and subscriptions to list.
 *
 * @param topic if not empty, only the subscriptions to exactly this topic or pattern
 * @param window its text is looked for in the name, the client ID and the topic
 */
public record BacklogQuery(Scope scope, String topic, Order order, Window window) {
    public static final BacklogQuery ALL = new BacklogQuery(Scope.ALL, "", Order.NAME, Window.FIRST);

    /** The kinds to list. */
    public enum Scope {
        ALL,
        /** With temporary and dead-letter queues. */
        QUEUES,
        SUBSCRIPTIONS,
        /** Only those that have messages. */
        DEAD_LETTER_QUEUES
    }

    /** Names go from A to Z, and figures from the highest down. */
    public enum Order {
        NAME,
        DEPTH,
        BYTES,
        /** By when the oldest message arrived. */
        AGE,
        CONSUMERS,
        IN_RATE,
        OUT_RATE
    }

    public BacklogQuery with(Window other) {
        return new BacklogQuery(scope, topic, order, other);
    }
}

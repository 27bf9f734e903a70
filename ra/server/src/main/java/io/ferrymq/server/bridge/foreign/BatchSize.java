package io.ferrymq.server.bridge.foreign;

/**
 * Says when a batch is full. A run's first has one message, and each full one doubles the next. So the messages ahead of
 * one that the target keeps refusing get through, and a target with little room gets what fits. Owned by one run.
 */
final class BatchSize {
    private static final int MOST_MESSAGES = 1024;
    private static final int MOST_BYTES = 4 << 20;

    private int limit = 1;
    private int messages;
    private long bytes;

    /** Counts a message, and tells whether there is room for another. */
    boolean add(int size) {
        messages++;
        bytes += size;
        return messages < limit && bytes < MOST_BYTES;
    }

    void beginNext() {
        if (messages >= limit) {
            limit = Math.min(2 * limit, MOST_MESSAGES);
        }
        messages = 0;
        bytes = 0;
    }

    void beginAgain() {
        limit = 1;
        messages = 0;
        bytes = 0;
    }
}

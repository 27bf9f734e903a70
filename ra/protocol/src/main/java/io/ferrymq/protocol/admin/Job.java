package io.ferrymq.protocol.admin;

/**
 * A change to any number of messages. Each is changed atomically, even through a crash. Those in flight are left alone.
 *
 * @param target the queue to move to; empty for the other actions
 * @param limit the most messages to change
 */
public record Job(Action action, Selection selection, String target, long limit) {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    /** What becomes of each message. */
    public enum Action {
        PURGE,
        /** To the end of a queue, as it is, but with no failed attempts. */
        MOVE,
        /**
         * A dead letter goes back to the one queue or subscription that it came from, without the properties of
         * {@link DeadLetters}. It is skipped if that subscription is gone.
         */
        REDRIVE
    }

    public static Job purge(Selection selection) {
        return new Job(Action.PURGE, selection, "", NO_LIMIT);
    }

    public static Job move(Selection selection, String targetQueue) {
        return new Job(Action.MOVE, selection, targetQueue, NO_LIMIT);
    }

    public static Job redrive(Selection selection) {
        return new Job(Action.REDRIVE, selection, "", NO_LIMIT);
    }

    public Job atMost(long messages) {
        return new Job(action, selection, target, messages);
    }
}

package io.ferrymq.broker.backlog;

/** How well a backlog keeps a message. */
public enum Keeping {
    /** Non-persistent: it may vanish, but must not come twice. */
    AT_MOST_ONCE,
    /** Persistent, in a backlog that does not outlast the broker. */
    UNTIL_RESTART,
    /** Persistent, and its key is that of a message entry in the store. */
    LOGGED;

    public static Keeping of(boolean persistent, Identity owner) {
        if (!persistent) {
            return AT_MOST_ONCE;
        }
        return owner.isDurable() ? LOGGED : UNTIL_RESTART;
    }
}

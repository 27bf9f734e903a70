package io.ferrymq.protocol.admin;

/**
 * What an adapter says of one of its beans. It is about a second old at most. Counts start at the bean's activation.
 *
 * @param name the bean's class
 * @param failed the attempts that failed
 * @param lastFailure empty if there has been none
 */
public record BeanReport(
        String name,
        State state,
        int activeSessions,
        int maxSessions,
        long handled,
        long failed,
        double meanLatencyMillis,
        double maxLatencyMillis,
        String lastFailure,
        long lastFailureAt) {
    /** What the bean is doing. */
    public enum State {
        RUNNING,
        /** An operator has paused it, through its MBean. */
        PAUSED,
        /** It has paused after failures, and tries a message now and then. */
        PROBING
    }
}

package io.ferrymq.ra.inbound;

import org.jspecify.annotations.Nullable;

/** What an operator can see and do of one message-driven bean. Counts start at its activation; changes last until it ends. */
public interface MessageDrivenBeanMXBean {
    /** What the bean is doing. */
    enum State {
        RUNNING,
        /** An operator has paused it. */
        PAUSED,
        /** It has paused after failures, and tries a message now and then. */
        PROBING,
        WAITING_FOR_BROKER
    }

    State getState();

    String getDestination();

    /** Returns the number of messages that the bean has consumed. */
    long getHandledCount();

    /** Returns the number of attempts that failed, with one for each message of a batch. */
    long getFailedCount();

    /** Returns the mean time of a call, with its transaction. */
    double getMeanLatencyMillis();

    double getMaxLatencyMillis();

    @Nullable
    String getLastFailure();

    /** Returns an instant as in ISO 8601. */
    @Nullable
    String getLastFailureTime();

    int getActiveSessions();

    int getMaxSessions();

    void setMaxSessions(int count);

    /** Lets running deliveries finish, and begins no more. */
    void pause();

    /** Also ends a pause after failures. */
    void resume();

    /** Resumes, and lets the messages that have been failing use up their attempts and be dead-lettered. */
    void blameFailingMessages();
}

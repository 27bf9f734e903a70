package io.ferrymq.protocol.admin;

/** How a dead letter says what happened to it. */
public final class DeadLetters {
    public static final String QUEUE_PREFIX = "DLQ.";

    /** The property that names its queue, or its topic and subscription. */
    public static final String ORIGIN = "JMS_FerryOrigin";

    public static final String ATTEMPTS = "JMS_FerryAttempts";
    public static final String FAILURE = "JMS_FerryFailure";

    private DeadLetters() {}
}

package io.ferrymq.protocol.admin;

import java.util.List;
import java.util.Locale;

/** How a dead letter says what happened to it. */
public final class DeadLetters {
    public static final String QUEUE_PREFIX = "DLQ.";

    /** The property that names its queue, or its topic and subscription. */
    public static final String ORIGIN = "JMS_FerryOrigin";

    /** Tells subscriptions with one origin apart. A queue's dead letter does not have it. */
    public static final String SUBSCRIPTION = "JMS_FerrySubscription";

    public static final String ATTEMPTS = "JMS_FerryAttempts";
    public static final String FAILURE = "JMS_FerryFailure";

    public static final List<String> PROPERTIES = List.of(ORIGIN, SUBSCRIPTION, ATTEMPTS, FAILURE);

    private DeadLetters() {}

    /** Returns the value of {@link #SUBSCRIPTION}, such as {@code durable:audit:shop}. */
    public static String markOf(BacklogId subscription) {
        return markOf(subscription.kind())
                + subscription.name()
                + (subscription.clientId().isEmpty() ? "" : ":" + subscription.clientId());
    }

    /** Returns how the marks of one kind of subscription begin. */
    public static String markOf(BacklogId.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT).replace("_subscription", ":");
    }
}

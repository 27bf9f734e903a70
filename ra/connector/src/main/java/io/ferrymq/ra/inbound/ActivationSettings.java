package io.ferrymq.ra.inbound;

import io.ferrymq.jms.Domain;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.settings.Setting;
import java.util.List;
import java.util.Map;

/** The activation properties of a message-driven bean, beside the client's settings. */
final class ActivationSettings {
    private static final int DAY_MILLIS = 86_400_000;

    static final Setting<String> DESTINATION = Setting.text("destination");
    static final Setting<String> DESTINATION_LOOKUP = Setting.text("destinationLookup");
    static final Setting<Domain> DESTINATION_TYPE = Setting.choice(
            "destinationType",
            Domain.ANY,
            Map.of(
                    "jakarta.jms.Queue", Domain.QUEUES,
                    "jakarta.jms.Topic", Domain.TOPICS,
                    "javax.jms.Queue", Domain.QUEUES,
                    "javax.jms.Topic", Domain.TOPICS,
                    "Queue", Domain.QUEUES,
                    "Topic", Domain.TOPICS));
    static final Setting<Boolean> USE_JNDI = Setting.flag("useJNDI", true);
    static final Setting<String> CONNECTION_FACTORY_LOOKUP = Setting.text("connectionFactoryLookup");
    static final Setting<String> MESSAGE_SELECTOR = Setting.text("messageSelector");
    static final Setting<Boolean> ACKNOWLEDGES_LAZILY =
            Setting.choice("acknowledgeMode", false, Map.of("Auto-acknowledge", false, "Dups-ok-acknowledge", true));
    static final Setting<Boolean> DURABLE =
            Setting.choice("subscriptionDurability", false, Map.of("Durable", true, "NonDurable", false));
    static final Setting<String> SUBSCRIPTION_NAME = Setting.text("subscriptionName");
    static final Setting<Boolean> SHARE_SUBSCRIPTIONS = Setting.flag("shareSubscriptions", true);
    static final Setting<Integer> MAX_SESSIONS = Setting.number("maxSessions", 16, 1, 10_000);
    static final Setting<Integer> MAX_DELIVERY_ATTEMPTS =
            Setting.number("maxDeliveryAttempts", 10, 1, RetryPolicy.UNLIMITED);
    static final Setting<Integer> REDELIVERY_DELAY = Setting.number("redeliveryDelay", 1000, 0, DAY_MILLIS);
    static final Setting<Integer> MAX_REDELIVERY_DELAY = Setting.number("maxRedeliveryDelay", 60_000, 0, DAY_MILLIS);

    static final Setting<Integer> PAUSE_AFTER_FAILURES = Setting.number("pauseAfterFailures", 0, 0, 10_000);
    static final Setting<Integer> BATCH_SIZE = Setting.number("batchSize", 100, 1, 10_000);
    static final Setting<Integer> BATCH_WAIT = Setting.number("batchWait", 0, 0, 60_000);

    /** Other adapters count redeliveries where Ferry counts attempts, with -1 for no limit. */
    static final Setting<Integer> MAXIMUM_REDELIVERIES =
            Setting.number("maximumRedeliveries", -1, -1, RetryPolicy.UNLIMITED);

    /** OpenMQ's way to say whether servers share a subscription. */
    static final Setting<Boolean> SUBSCRIPTION_SCOPE =
            Setting.choice("subscriptionScope", true, Map.of("cluster", true, "instance", false));

    static final List<Setting<?>> CHECKED = List.of(
            SUBSCRIPTION_SCOPE,
            PAUSE_AFTER_FAILURES,
            BATCH_SIZE,
            BATCH_WAIT,
            MAXIMUM_REDELIVERIES,
            DESTINATION_TYPE,
            USE_JNDI,
            ACKNOWLEDGES_LAZILY,
            DURABLE,
            SHARE_SUBSCRIPTIONS,
            MAX_SESSIONS,
            MAX_DELIVERY_ATTEMPTS,
            REDELIVERY_DELAY,
            MAX_REDELIVERY_DELAY);

    private ActivationSettings() {}
}

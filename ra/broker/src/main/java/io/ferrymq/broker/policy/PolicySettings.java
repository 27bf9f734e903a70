package io.ferrymq.broker.policy;

import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import java.util.List;
import java.util.Map;

/** What a policy's line may set. */
final class PolicySettings {
    private static final String UNLIMITED = "unlimited";

    private static final Setting<Long> MAX_MESSAGES = limit(Setting.number("maxMessages", 0, 1, Integer.MAX_VALUE));
    private static final Setting<Long> MAX_BYTES = limit(Setting.bytes("maxBytes", 0, 1 << 10, 1L << 50));
    private static final Setting<Policy.WhenFull> WHEN_FULL = Setting.choice(
            "whenFull",
            Policy.DEFAULT.whenFull(),
            Map.of(
                    "refuse", Policy.WhenFull.REFUSE,
                    "dropOldest", Policy.WhenFull.DROP_OLDEST,
                    "deadLetterOldest", Policy.WhenFull.DEAD_LETTER_OLDEST));
    private static final Setting<Long> MAX_DELIVERY_ATTEMPTS =
            limit(Setting.number("maxDeliveryAttempts", 0, 1, Integer.MAX_VALUE));
    private static final Setting<Integer> REDELIVERY_DELAY = Setting.number("redeliveryDelay", 0, 0, Integer.MAX_VALUE);
    private static final Setting<Integer> MAX_REDELIVERY_DELAY =
            Setting.number("maxRedeliveryDelay", 60_000, 0, Integer.MAX_VALUE);
    private static final Setting<String> EXPIRY_QUEUE = new Setting<>(
            "expiryQueue",
            Policy.NO_QUEUE,
            "a queue's name, " + Policy.OWN_DEAD_LETTER_QUEUE + " for each one's own dead-letter queue, or "
                    + Policy.NO_QUEUE,
            PolicySettings::parseQueue);
    private static final Setting<Boolean> AUTO_CREATE = Setting.flag("autoCreate", true);

    static final List<Setting<?>> ALL = List.of(
            MAX_MESSAGES,
            MAX_BYTES,
            WHEN_FULL,
            MAX_DELIVERY_ATTEMPTS,
            REDELIVERY_DELAY,
            MAX_REDELIVERY_DELAY,
            EXPIRY_QUEUE,
            AUTO_CREATE);

    private PolicySettings() {}

    static Policy policyOf(Settings settings) {
        int delay = settings.get(REDELIVERY_DELAY);
        RetryPolicy retries = new RetryPolicy(
                (int) Math.min(settings.get(MAX_DELIVERY_ATTEMPTS), RetryPolicy.UNLIMITED),
                delay,
                Math.max(delay, settings.get(MAX_REDELIVERY_DELAY)));
        return new Policy(
                settings.get(MAX_MESSAGES),
                settings.get(MAX_BYTES),
                settings.get(WHEN_FULL),
                retries,
                settings.get(EXPIRY_QUEUE),
                settings.get(AUTO_CREATE));
    }

    /** The word lets a narrow pattern lift the limit of a wide one. */
    private static Setting<Long> limit(Setting<? extends Number> finite) {
        return new Setting<>(
                finite.name(),
                Policy.UNLIMITED,
                finite.allowed() + ", or " + UNLIMITED,
                text -> text.equalsIgnoreCase(UNLIMITED)
                        ? Policy.UNLIMITED
                        : finite.parser().apply(text).longValue());
    }

    private static String parseQueue(String text) {
        if (text.equalsIgnoreCase(Policy.NO_QUEUE)) {
            return Policy.NO_QUEUE;
        }
        // What follows a space and a # is most likely meant as a comment, which the format does not have there.
        boolean hasWildcards = text.contains(NamePattern.ONE_WORD) || text.contains(NamePattern.ANY_WORDS);
        if (!Names.isSound(text) || (hasWildcards && !text.equals(Policy.OWN_DEAD_LETTER_QUEUE))) {
            throw new IllegalArgumentException();
        }
        return text;
    }
}

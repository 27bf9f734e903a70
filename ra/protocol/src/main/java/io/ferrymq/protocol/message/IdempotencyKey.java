package io.ferrymq.protocol.message;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The properties by which a sender asks the broker to drop its retries.
 *
 * <p>A key speaks for one send. If it spoke again when a consumer passed the message on, the broker would drop a message
 * that is no retry. So a message is encoded with a second property, which repeats the key and says that it is used.
 * Whatever forwards the message, or copies its properties, takes that along.
 */
public final class IdempotencyKey {
    public static final String PROPERTY = "JMS_FerryIdempotencyKey";

    /** Counts only in a message without {@link #PROPERTY}. */
    public static final String ARTEMIS_PROPERTY = "_AMQ_DUPL_ID";

    public static final String USED_PROPERTY = "JMS_FerryUsedKey";

    /** Code that copies properties often skips those with some prefix, so each key's mark has the key's own. */
    public static final String ARTEMIS_USED_PROPERTY = "_AMQ_FerryUsedKey";

    public static final int MOST_CHARACTERS = 255;

    private IdempotencyKey() {}

    /** Returns the key, used or not, or null if there is none. */
    public static @Nullable String in(Map<String, ? extends @Nullable Object> properties) {
        Object key = properties.get(PROPERTY);
        if (key == null) {
            key = properties.get(ARTEMIS_PROPERTY);
        }
        return key == null ? null : key.toString();
    }

    /** Keeps the key, if there is one, from having any effect. */
    public static void markUsed(Map<String, @Nullable Object> properties) {
        mark(properties, PROPERTY, USED_PROPERTY);
        mark(properties, ARTEMIS_PROPERTY, ARTEMIS_USED_PROPERTY);
    }

    public static boolean isSound(String key) {
        return !key.isBlank() && key.length() <= MOST_CHARACTERS;
    }

    static boolean isNewIn(Map<String, ? extends @Nullable Object> properties) {
        String key = in(properties);
        return key != null
                && !key.equals(
                        properties.get(properties.get(PROPERTY) == null ? ARTEMIS_USED_PROPERTY : USED_PROPERTY));
    }

    private static void mark(Map<String, @Nullable Object> properties, String name, String nameOfMark) {
        Object key = properties.get(name);
        if (key != null) {
            properties.put(nameOfMark, key.toString());
        }
    }
}

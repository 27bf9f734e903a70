package io.ferrymq.broker.selector;

import org.jspecify.annotations.Nullable;

/**
 * A term to index a selector on: it can match a message only if {@link Candidate#keyOf} gives this key. Different
 * numbers may share a key, so the selector must still be evaluated.
 */
public record Equality(String identifier, Object key) {
    private static final float LARGEST_KEY = 0x1p53f;

    /** Returns null for a value that equals no literal. */
    static @Nullable Object keyOf(@Nullable Object value) {
        if (value instanceof Number number) {
            return numericKey(number);
        }
        return value instanceof String || value instanceof Boolean ? value : null;
    }

    /**
     * Promotion makes a whole number equal to the float that it rounds to, so a key can be no finer than a float. Past
     * 2^53 a long and the double that it equals may round to different floats, so all those numbers share a key.
     */
    private static float numericKey(Number number) {
        float key = Math.max(-LARGEST_KEY, Math.min(number.floatValue(), LARGEST_KEY));
        return key == 0 ? 0 : key; // Once boxed, -0.0 would differ from 0.0.
    }
}

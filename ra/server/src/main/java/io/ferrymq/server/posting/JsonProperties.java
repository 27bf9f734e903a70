package io.ferrymq.server.posting;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import io.ferrymq.protocol.message.IdempotencyKey;
import io.ferrymq.protocol.message.Identifiers;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.gateway.Draft;
import io.ferrymq.server.json.Json;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a message's properties from one JSON object. A header for each would not do: clients and proxies change the
 * case of a header's name, and a selector tells a number from a string.
 */
final class JsonProperties {
    private static final Set<String> OF_THE_KEY =
            Set.of(IdempotencyKey.PROPERTY, IdempotencyKey.ARTEMIS_PROPERTY, IdempotencyKey.USED_PROPERTY);

    private JsonProperties() {}

    /** Throws {@link IllegalArgumentException} for anything wrong. */
    static void read(String json, Draft draft) {
        JsonElement object = Json.read(json, JsonElement.class);
        if (!object.isJsonObject()) {
            throw new IllegalArgumentException("It must be a JSON object, such as {\"region\": \"eu\"}.");
        }
        object.getAsJsonObject().asMap().forEach((name, value) -> {
            checkName(name);
            draft.property(name, valueOf(name, value));
        });
    }

    private static void checkName(String name) {
        if (OF_THE_KEY.contains(name)) {
            throw new IllegalArgumentException("Leave " + name + " out, and use the header Idempotency-Key.");
        }
        if (!Identifiers.isPropertyName(name)) {
            throw new IllegalArgumentException(Text.quote(name)
                    + " cannot name a property. A name is a Java identifier, and no keyword of selectors.");
        }
    }

    private static @Nullable Object valueOf(String name, JsonElement value) {
        if (value.isJsonNull()) {
            return null;
        }
        if (!(value instanceof JsonPrimitive primitive)) {
            throw new IllegalArgumentException(
                    "The property " + Text.quote(name) + " must be a string, a number, a boolean or null.");
        }
        if (primitive.isNumber()) {
            return numberOf(name, primitive.getAsString());
        }
        return primitive.isBoolean() ? primitive.getAsBoolean() : primitive.getAsString();
    }

    /** The narrowest type, since Java reads an int property as a long too, but not the other way round. */
    private static Number numberOf(String name, String text) {
        try {
            if (text.chars().allMatch(character -> character == '-' || Character.isDigit(character))) {
                long whole = Long.parseLong(text);
                if (whole == (int) whole) {
                    return (int) whole;
                }
                return whole;
            }
            double fraction = Double.parseDouble(text);
            if (Double.isFinite(fraction)) {
                return fraction;
            }
        } catch (NumberFormatException e) {
            // The same mistake as an infinite one.
        }
        throw new IllegalArgumentException(
                "The number of the property " + Text.quote(name) + " is too large. Send it as a string.");
    }
}

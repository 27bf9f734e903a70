package io.ferrymq.server.json;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import com.google.gson.Strictness;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.support.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads records as JSON objects, whose keys are the names of their components. An instant is ISO 8601 text, a
 * duration is milliseconds, bytes are Base64, and a number that JSON lacks is text, such as {@code "NaN"}. Thread-safe.
 */
public final class Json {
    private static final int MOST_ERROR_CHARACTERS = 200;

    private static final Gson GSON = new GsonBuilder()
            .serializeNulls()
            // Its own would spell out each = and ' too.
            .disableHtmlEscaping()
            .setStrictness(Strictness.STRICT)
            .disableJdkUnsafe()
            .registerTypeAdapter(Instant.class, text(Instant::toString))
            .registerTypeAdapter(BranchId.class, text(BranchId::toString))
            .registerTypeAdapter(byte[].class, text(Base64.getEncoder()::encodeToString))
            .registerTypeAdapter(Duration.class, as((Duration time) -> new JsonPrimitive(time.toMillis())))
            .registerTypeAdapter(Double.class, as(Json::fraction))
            .registerTypeAdapter(double.class, as(Json::fraction))
            .registerTypeAdapter(Float.class, as(Json::fraction))
            .create();

    private Json() {}

    /** Returns one line, in which nothing can act on a terminal or end an element of a page. */
    public static String write(@Nullable Object value) {
        return Text.visible(GSON.toJson(value))
                .replace("<", "\\u003c")
                .replace(">", "\\u003e")
                .replace("&", "\\u0026");
    }

    /** Throws {@link IllegalArgumentException} for anything but one JSON value of the type's shape. */
    public static <T> T read(String json, Class<T> type) {
        try {
            T value = GSON.fromJson(json, type);
            if (value == null) {
                throw new IllegalArgumentException("The JSON has no value.");
            }
            return value;
        } catch (JsonParseException e) {
            String finding = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            // Gson names its exception, and advises its own caller to be lenient.
            finding = finding.replaceFirst("^\\S+Exception: ", "").replaceFirst("^Use .* malformed JSON", "a mistake");
            throw new IllegalArgumentException(
                    "The JSON is malformed: " + Text.oneLine(finding, MOST_ERROR_CHARACTERS), e);
        }
    }

    private static JsonPrimitive fraction(Number number) {
        return Double.isFinite(number.doubleValue()) ? new JsonPrimitive(number) : new JsonPrimitive(number.toString());
    }

    private static <T> JsonSerializer<T> text(Function<T, String> form) {
        return as(form.andThen(JsonPrimitive::new));
    }

    private static <T> JsonSerializer<T> as(Function<T, JsonPrimitive> form) {
        return (value, type, context) -> form.apply(value);
    }
}

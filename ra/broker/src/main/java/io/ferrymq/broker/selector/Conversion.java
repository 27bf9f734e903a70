package io.ferrymq.broker.selector;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a string as the number or boolean that it spells. Any other value stays as it is. */
record Conversion(Expression property, Type type) implements Expression {
    private static final Pattern WHOLE = Pattern.compile("[+-]?\\d{1,18}");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?\\d{1,40}(\\.\\d{1,40})?([eE][+-]?\\d{1,3})?");

    @Override
    public @Nullable Object evaluate(Candidate candidate) {
        Object value = property.evaluate(candidate);
        if (!(value instanceof String text)) {
            return value;
        }
        if (type == Type.BOOLEAN) {
            return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false") ? Boolean.valueOf(text) : text;
        }
        if (WHOLE.matcher(text).matches()) {
            return Long.valueOf(text);
        }
        return DECIMAL.matcher(text).matches() ? Double.valueOf(text) : text;
    }
}

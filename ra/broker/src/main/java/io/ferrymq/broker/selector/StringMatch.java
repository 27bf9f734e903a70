package io.ferrymq.broker.selector;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** IN or LIKE, with or without NOT: unknown for a missing value, and false for one that is not a string. */
record StringMatch(Identifier identifier, Predicate<String> accepted) implements Expression.Condition {

    @Override
    public @Nullable Object evaluate(Candidate candidate) {
        Object value = identifier.evaluate(candidate);
        return value == null ? null : value instanceof String text && accepted.test(text);
    }
}

package io.ferrymq.broker.selector;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run of ANDs or of ORs, held flat so that its length costs no stack.
 *
 * @param decisive the value of a term that settles the whole: false for AND, true for OR
 */
record Junction(boolean decisive, List<Expression> terms) implements Expression.Condition {

    static Junction and(List<Expression> terms) {
        return new Junction(false, List.copyOf(terms));
    }

    static Junction or(List<Expression> terms) {
        return new Junction(true, List.copyOf(terms));
    }

    @Override
    public @Nullable Object evaluate(Candidate candidate) {
        boolean unknown = false;
        for (Expression term : terms) {
            if (!(term.evaluate(candidate) instanceof Boolean truth)) {
                unknown = true;
            } else if (truth == decisive) {
                return truth;
            }
        }
        return unknown ? null : !decisive;
    }

    @Override
    public @Nullable Equality requiredEquality() {
        if (decisive) {
            return null;
        }
        return terms.stream()
                .map(Expression::requiredEquality)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}

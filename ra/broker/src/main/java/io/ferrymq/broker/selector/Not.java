package io.ferrymq.broker.selector;

import org.jspecify.annotations.Nullable;

/** NOT, which leaves the unknown unknown. */
record Not(Expression operand) implements Expression.Condition {

    @Override
    public @Nullable Object evaluate(Candidate candidate) {
        return operand.evaluate(candidate) instanceof Boolean truth ? !truth : null;
    }
}

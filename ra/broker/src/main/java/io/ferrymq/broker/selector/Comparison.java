package io.ferrymq.broker.selector;

import org.jspecify.annotations.Nullable;

/** Compares two values: unknown if either is, and false if their types are unlike, whatever the operator. */
record Comparison(Expression left, Operator operator, Expression right) implements Expression.Condition {

    enum Operator {
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL;

        boolean needsNumbers() {
            return this != EQUAL && this != NOT_EQUAL;
        }

        private boolean holds(Number left, Number right) {
            return switch (Promotion.of(left, right)) {
                case INT, LONG -> holds(Long.compare(left.longValue(), right.longValue()), 0);
                case FLOAT -> holds(left.floatValue(), right.floatValue());
                case DOUBLE -> holds(left.doubleValue(), right.doubleValue());
            };
        }

        private boolean holds(double left, double right) {
            return switch (this) {
                case EQUAL -> left == right;
                case NOT_EQUAL -> left != right;
                case LESS -> left < right;
                case LESS_OR_EQUAL -> left <= right;
                case GREATER -> left > right;
                case GREATER_OR_EQUAL -> left >= right;
            };
        }
    }

    @Override
    public @Nullable Object evaluate(Candidate candidate) {
        Object first = left.evaluate(candidate);
        Object second = right.evaluate(candidate);
        if (first == null || second == null) {
            return null;
        }
        if (first instanceof Number a && second instanceof Number b) {
            return operator.holds(a, b);
        }
        boolean alike = (first instanceof String && second instanceof String)
                || (first instanceof Boolean && second instanceof Boolean);
        return alike && !operator.needsNumbers() && first.equals(second) == (operator == Operator.EQUAL);
    }

    @Override
    public @Nullable Equality requiredEquality() {
        if (operator != Operator.EQUAL) {
            return null;
        }
        return left instanceof Identifier ? equality(left, right) : equality(right, left);
    }

    private static @Nullable Equality equality(Expression name, Expression value) {
        if (name instanceof Identifier identifier && value instanceof Literal literal) {
            Object key = Equality.keyOf(literal.value());
            return key == null ? null : new Equality(identifier.name(), key);
        }
        return null;
    }
}

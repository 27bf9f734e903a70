package io.ferrymq.broker.selector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run of operations applied from left to right, held flat so that its length costs no stack. Results are Java's,
 * overflow included, but a whole number divided by zero is unknown.
 */
record Arithmetic(Expression first, List<Step> steps) implements Expression {

    /** The result of working on a value that is not a number. It is unlike every value, so comparing it is false. */
    private static final Object MISTYPED = new Object();

    record Step(Operator operator, Expression operand) {}

    enum Operator {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE;

        private @Nullable Object apply(Number left, Number right) {
            Promotion promotion = Promotion.of(left, right);
            if (this == DIVIDE
                    && (promotion == Promotion.INT || promotion == Promotion.LONG)
                    && right.longValue() == 0) {
                return null;
            }
            // Working in the wider type and narrowing gives exactly the narrower type's result.
            return switch (promotion) {
                case INT -> (int) whole(left.intValue(), right.intValue());
                case LONG -> whole(left.longValue(), right.longValue());
                case FLOAT -> (float) floating(left.floatValue(), right.floatValue());
                case DOUBLE -> floating(left.doubleValue(), right.doubleValue());
            };
        }

        private long whole(long left, long right) {
            return switch (this) {
                case ADD -> left + right;
                case SUBTRACT -> left - right;
                case MULTIPLY -> left * right;
                case DIVIDE -> left / right;
            };
        }

        private double floating(double left, double right) {
            return switch (this) {
                case ADD -> left + right;
                case SUBTRACT -> left - right;
                case MULTIPLY -> left * right;
                case DIVIDE -> left / right;
            };
        }
    }

    /** A sign promotes and negates just as multiplying by 1 or -1 does. */
    static Arithmetic signed(boolean negative, Expression operand) {
        return new Arithmetic(operand, List.of(new Step(Operator.MULTIPLY, new Literal(negative ? -1 : 1))));
    }

    @Override
    public @Nullable Object evaluate(Candidate candidate) {
        Object result = first.evaluate(candidate);
        for (Step step : steps) {
            Object operand = step.operand.evaluate(candidate);
            if (result == null || operand == null) {
                return null;
            }
            result = result instanceof Number a && operand instanceof Number b ? step.operator.apply(a, b) : MISTYPED;
        }
        return result;
    }

    @Override
    public Type type() {
        return Type.NUMBER;
    }
}

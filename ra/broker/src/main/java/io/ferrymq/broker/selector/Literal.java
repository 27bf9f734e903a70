package io.ferrymq.broker.selector;

/** A string, a number or a boolean, as written in the selector. */
record Literal(Object value) implements Expression {

    @Override
    public Object evaluate(Candidate candidate) {
        return value;
    }

    @Override
    public Type type() {
        if (value instanceof Number) {
            return Type.NUMBER;
        }
        return value instanceof String ? Type.STRING : Type.BOOLEAN;
    }
}

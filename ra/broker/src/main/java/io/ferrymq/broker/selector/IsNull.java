package io.ferrymq.broker.selector;

/** IS NULL, the one test that is never unknown. */
record IsNull(Identifier identifier) implements Expression.Condition {

    @Override
    public Object evaluate(Candidate candidate) {
        return identifier.evaluate(candidate) == null;
    }
}

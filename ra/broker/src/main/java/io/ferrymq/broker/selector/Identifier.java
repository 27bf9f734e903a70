package io.ferrymq.broker.selector;

import org.jspecify.annotations.Nullable;

/** A reference to a header, or else to a property. */
record Identifier(String name, @Nullable Header header) implements Expression {

    static Identifier named(String name) {
        return new Identifier(name, Header.named(name));
    }

    @Override
    public @Nullable Object evaluate(Candidate candidate) {
        return header == null ? candidate.property(name) : candidate.header(header);
    }

    @Override
    public Type type() {
        return header == null ? Type.ANY : header.type;
    }
}

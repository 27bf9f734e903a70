package io.ferrymq.broker.selector;

import org.jspecify.annotations.Nullable;

/** An immutable node of a compiled selector. */
interface Expression {

    /** Returns the value, or null if it is unknown. Never throws. */
    @Nullable
    Object evaluate(Candidate candidate);

    Type type();

    /** Returns an equality that holds whenever this expression is true, if one is plain to see. */
    default @Nullable Equality requiredEquality() {
        return null;
    }

    /** An expression that is true, false or unknown. */
    interface Condition extends Expression {
        @Override
        default Type type() {
            return Type.BOOLEAN;
        }
    }
}

package io.ferrymq.protocol.admin;

import java.util.List;

/**
 * Whether the broker needs an operator.
 *
 * @param findings a sentence or two for each thing that is wrong, with what to do; none if all is well
 */
public record Health(Verdict verdict, List<String> findings) {
    /** From best to worst. */
    public enum Verdict {
        OK,
        /** It works, but something needs looking at. */
        WARNING,
        /** It refuses producers, or has stopped. */
        FAILING
    }
}

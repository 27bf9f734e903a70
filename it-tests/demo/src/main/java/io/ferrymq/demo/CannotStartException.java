package io.ferrymq.demo;

/** A reason that the user can act on, to be shown without a stack trace. */
final class CannotStartException extends Exception {
    private static final long serialVersionUID = 1;

    CannotStartException(String reason) {
        super(reason);
    }
}

package io.ferrymq.store;

import java.io.IOException;
import java.io.Serial;

/** A replicated store has passed, or is passing, to another broker. Nothing is wrong with its data. */
public final class DeposedException extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    public DeposedException(String message) {
        super(message);
    }
}

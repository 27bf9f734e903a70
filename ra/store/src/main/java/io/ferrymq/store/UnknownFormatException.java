package io.ferrymq.store;

import java.io.IOException;
import java.io.Serial;

/** A data directory is in a format that this release does not read. */
public final class UnknownFormatException extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    public UnknownFormatException(String file, int found, int known) {
        super(file + " is in format " + found + ", and this release reads formats up to " + known
                + ". Use the release of Ferry that wrote it, or a later one.");
    }
}

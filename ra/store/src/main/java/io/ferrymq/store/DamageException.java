package io.ferrymq.store;

import java.io.IOException;
import java.io.Serial;

/** Stored data is not what was written. */
public final class DamageException extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    public DamageException(String file, long offset, String finding) {
        super(file + " is damaged at offset " + offset + ": " + finding
                + ". Ferry does not skip damaged data; restore the data directory from a backup.");
    }
}

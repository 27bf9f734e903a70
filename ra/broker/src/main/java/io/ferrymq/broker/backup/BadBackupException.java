package io.ferrymq.broker.backup;

import io.ferrymq.store.DamageException;
import java.io.IOException;
import java.io.Serial;
import java.nio.file.Path;

/** A backup is not as it was written. The message names the file and the place. */
public final class BadBackupException extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    BadBackupException(Path file, long offset, String finding) {
        super(DamageException.describe("The backup " + file, offset, finding)
                + " Use another copy, or an earlier backup.");
    }
}

package io.ferrymq.store.disk;

import java.io.IOException;
import java.io.Serial;
import java.nio.file.Path;

/** Another broker holds the data directory. */
public final class DirectoryLockedException extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    DirectoryLockedException(Path directory, String holder) {
        super(directory + " is locked by " + holder);
    }
}

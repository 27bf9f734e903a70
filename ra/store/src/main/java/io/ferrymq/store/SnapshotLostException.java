package io.ferrymq.store;

import java.io.IOException;
import java.io.Serial;

/** A store no longer keeps what a {@link Snapshot} has yet to read. The message says why. */
public final class SnapshotLostException extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    public SnapshotLostException(String reason) {
        super(reason);
    }
}

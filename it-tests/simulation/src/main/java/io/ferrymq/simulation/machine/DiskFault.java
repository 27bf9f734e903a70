package io.ferrymq.simulation.machine;

import java.io.IOException;
import java.io.Serial;

/** A failure that the simulated disk made on purpose. */
final class DiskFault extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    enum Kind {
        CRASH,
        INPUT_OUTPUT_ERROR,
        /** The disk is full, and the broker should have been ready for that. */
        NO_SPACE,
        /** The disk is full, and the broker has used up what other programs could not take from it. */
        NO_SPACE_AT_ALL
    }

    final Kind kind;

    DiskFault(Kind kind) {
        super(kind.name());
        this.kind = kind;
    }
}

package io.ferrymq.ra.inbound;

import io.ferrymq.api.BatchListener;
import java.io.Serial;

/** The activation properties of a {@link BatchListener}. Its class is all that tells which interface the server chose. */
public final class FerryBatchActivationSpec extends FerryActivationSpec {
    @Serial
    private static final long serialVersionUID = 1;
}

package io.ferrymq.server.stomp;

import java.io.Serial;

/** The client has broken a rule. The message goes to it in an ERROR frame. */
final class FrameException extends Exception {
    @Serial
    private static final long serialVersionUID = 1;

    FrameException(String message) {
        super(message, null, false, false);
    }
}

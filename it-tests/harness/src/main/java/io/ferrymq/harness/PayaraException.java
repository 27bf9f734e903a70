package io.ferrymq.harness;

import org.jspecify.annotations.Nullable;

/** The server did not start, or refused a command. The message holds the server's own words. */
public final class PayaraException extends RuntimeException {
    private static final long serialVersionUID = 1;

    PayaraException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

package io.ferrymq.protocol.link;

import java.io.Serial;
import org.jspecify.annotations.Nullable;

/** The broker refused an operation, or could not finish it. The client turns it into the standard's exceptions. */
public final class BrokerException extends Exception {
    @Serial
    private static final long serialVersionUID = 1;

    /** What went wrong. Nothing has changed, unless the outcome is unknown. */
    public enum Reason {
        INVALID_DESTINATION,
        INVALID_SELECTOR,
        INVALID_CLIENT_ID,
        /** The log-in failed, or the user lacks a permission. */
        NOT_ALLOWED,
        /** A subscription or temporary destination is in use in a way that rules the operation out. */
        IN_USE,
        /** A stated limit of size or space has been reached. */
        LIMIT,
        /** The message's idempotency key belongs to a message with other content. */
        KEY_REUSED,
        /** The unit names a receipt or staged message that has been rolled back. */
        ROLLED_BACK,
        UNKNOWN_BRANCH,
        DUPLICATE_BRANCH,
        /** An operator has committed the branch already. */
        HEURISTIC_COMMIT,
        /** An operator has rolled the branch back already. */
        HEURISTIC_ROLLBACK,
        /** The broker cannot start, has stopped, or cannot be reached. */
        UNAVAILABLE,
        /** The operation may or may not have taken effect. */
        OUTCOME_UNKNOWN
    }

    private final Reason reason;

    public BrokerException(Reason reason, String message) {
        this(reason, message, null);
    }

    public BrokerException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}

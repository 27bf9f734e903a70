package io.ferrymq.jms.message;

import jakarta.jms.MessageFormatException;
import java.nio.BufferUnderflowException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the exceptions that have a cause, which the Messaging API's constructors do not take. */
final class Failures {
    private Failures() {}

    static MessageFormatException format(String reason, Throwable cause) {
        MessageFormatException failure = new MessageFormatException(reason);
        failure.initCause(cause);
        if (cause instanceof Exception linked) {
            failure.setLinkedException(linked);
        }
        return failure;
    }

    /** Runs one of the protocol's decoders, and reports malformed bytes as the Messaging API does. */
    static <S, T extends @Nullable Object> T decode(S source, Function<S, T> decoder) throws MessageFormatException {
        try {
            return decoder.apply(source);
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            throw format("The message is malformed: " + e, e);
        }
    }
}

package io.ferrymq.jms;

import io.ferrymq.protocol.link.BrokerException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidClientIDRuntimeException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.MessageNotWriteableRuntimeException;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.ResourceAllocationRuntimeException;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.TransactionInProgressRuntimeException;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.TransactionRolledBackRuntimeException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The edge at which the broker's refusals become the standard's exceptions, and checked ones become unchecked. */
public final class Errors {

    /** A call that may fail in either way. */
    public interface Call<T> {
        T run() throws JMSException, BrokerException;
    }

    /** The same, with a result that may be null. */
    interface Search<T> {
        @Nullable
        T run() throws JMSException, BrokerException;
    }

    /** The same, without a result. */
    public interface Task {
        void run() throws JMSException, BrokerException;
    }

    private interface Maker {
        JMSRuntimeException make(@Nullable String message, @Nullable String code, Throwable cause);
    }

    private static final Map<Class<?>, Maker> UNCHECKED_TWINS = Map.of(
            jakarta.jms.IllegalStateException.class, IllegalStateRuntimeException::new,
            InvalidClientIDException.class, InvalidClientIDRuntimeException::new,
            InvalidDestinationException.class, InvalidDestinationRuntimeException::new,
            InvalidSelectorException.class, InvalidSelectorRuntimeException::new,
            JMSSecurityException.class, JMSSecurityRuntimeException::new,
            MessageFormatException.class, MessageFormatRuntimeException::new,
            MessageNotWriteableException.class, MessageNotWriteableRuntimeException::new,
            ResourceAllocationException.class, ResourceAllocationRuntimeException::new,
            TransactionInProgressException.class, TransactionInProgressRuntimeException::new,
            TransactionRolledBackException.class, TransactionRolledBackRuntimeException::new);

    private Errors() {}

    public static <T> T checked(Call<T> call) throws JMSException {
        try {
            return call.run();
        } catch (BrokerException e) {
            throw translate(e);
        }
    }

    static void runChecked(Task task) throws JMSException {
        try {
            task.run();
        } catch (BrokerException e) {
            throw translate(e);
        }
    }

    public static <T> T unchecked(Call<T> call) {
        try {
            return checked(call);
        } catch (JMSException e) {
            throw uncheckedTwin(e);
        }
    }

    static <T> @Nullable T uncheckedOrNull(Search<T> search) {
        return unchecked(() -> Optional.ofNullable(search.run())).orElse(null);
    }

    static void runUnchecked(Task task) {
        try {
            runChecked(task);
        } catch (JMSException e) {
            throw uncheckedTwin(e);
        }
    }

    /** The exception's error code is the name of the reason, such as {@code OUTCOME_UNKNOWN}. */
    public static JMSException translate(BrokerException cause) {
        String message = cause.getMessage();
        String code = cause.reason().name();
        JMSException exception = switch (cause.reason()) {
            case INVALID_DESTINATION -> new InvalidDestinationException(message, code);
            case INVALID_SELECTOR -> new InvalidSelectorException(message, code);
            case INVALID_CLIENT_ID -> new InvalidClientIDException(message, code);
            case NOT_ALLOWED -> new JMSSecurityException(message, code);
            case LIMIT -> new ResourceAllocationException(message, code);
            case ROLLED_BACK -> new TransactionRolledBackException(message, code);
            case IN_USE,
                    KEY_REUSED,
                    UNKNOWN_BRANCH,
                    DUPLICATE_BRANCH,
                    HEURISTIC_COMMIT,
                    HEURISTIC_ROLLBACK,
                    UNAVAILABLE,
                    OUTCOME_UNKNOWN -> new JMSException(message, code);
        };
        return withCause(exception, cause);
    }

    public static JMSException withCause(JMSException exception, Exception cause) {
        exception.setLinkedException(cause);
        exception.initCause(cause);
        return exception;
    }

    static JMSException illegalState(String message) {
        return new jakarta.jms.IllegalStateException(message);
    }

    private static JMSRuntimeException uncheckedTwin(JMSException e) {
        return UNCHECKED_TWINS
                .getOrDefault(e.getClass(), JMSRuntimeException::new)
                .make(e.getMessage(), e.getErrorCode(), e);
    }
}

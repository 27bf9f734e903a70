package io.ferrymq.server.http;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.CONFLICT;
import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.INSUFFICIENT_STORAGE;
import static io.netty.handler.codec.http.HttpResponseStatus.INTERNAL_SERVER_ERROR;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static io.netty.handler.codec.http.HttpResponseStatus.UNPROCESSABLE_ENTITY;
import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.RationedLog;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.Serial;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletionException;

/** Ends a request with an error status, and a sentence that says why. */
public final class Refusal extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    private static final RationedLog LOG = new RationedLog(Refusal.class);

    private final transient Response response;

    Refusal(Response response) {
        super(null, null, false, false);
        this.response = response;
    }

    public Refusal(HttpResponseStatus status, String why) {
        this(Response.error(status, why));
    }

    public static Refusal badRequest(String why) {
        return new Refusal(BAD_REQUEST, why);
    }

    public static Refusal notFound(String why) {
        return new Refusal(NOT_FOUND, why);
    }

    /** Returns what a client is told of any failure. One that is Ferry's own fault is logged instead. */
    static Response responseTo(Throwable failure) {
        if (failure instanceof CompletionException && failure.getCause() != null) {
            return responseTo(failure.getCause());
        }
        if (failure instanceof Refusal refusal) {
            return refusal.response;
        }
        if (failure instanceof BrokerException refusal) {
            return Response.error(statusOf(refusal.reason()), requireNonNull(refusal.getMessage()));
        }
        if (failure instanceof OutOfMemoryError) {
            LOG.log(
                    Level.WARNING,
                    () -> "The heap had no room for an HTTP request. Raise -Xmx, or lower maxMessageSize.");
            return Response.error(SERVICE_UNAVAILABLE, "The broker has too little memory for this request just now.");
        }
        LOG.log(Level.WARNING, () -> "An HTTP request failed. Please report this as a fault in Ferry.", failure);
        return Response.error(INTERNAL_SERVER_ERROR, "The request failed. The broker's log says why.");
    }

    private static HttpResponseStatus statusOf(BrokerException.Reason reason) {
        return switch (reason) {
            case INVALID_DESTINATION, UNKNOWN_BRANCH -> NOT_FOUND;
            case INVALID_SELECTOR, INVALID_CLIENT_ID -> BAD_REQUEST;
            case NOT_ALLOWED -> FORBIDDEN;
            case KEY_REUSED -> UNPROCESSABLE_ENTITY;
            case LIMIT -> INSUFFICIENT_STORAGE;
            case UNAVAILABLE -> SERVICE_UNAVAILABLE;
            case OUTCOME_UNKNOWN -> INTERNAL_SERVER_ERROR;
            default -> CONFLICT;
        };
    }
}

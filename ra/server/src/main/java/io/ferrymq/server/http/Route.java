package io.ferrymq.server.http;

import io.ferrymq.protocol.link.BrokerException;
import java.util.function.Predicate;

/**
 * One thing that the HTTP port does. A route for GET answers HEAD too.
 *
 * @param paths sees a path as it was sent, with its escapes
 * @param needsLogIn whether the request must come from one of the broker's users, if it has any
 */
public record Route(String method, Predicate<String> paths, boolean needsLogIn, int mostBodyBytes, Handler handler) {
    private static final int MOST_BODY_BYTES = 64 * 1024;

    /** Runs on a worker's thread, so it may wait for the broker. It throws a {@link Refusal} for a wrong request. */
    public interface Handler {
        Response handle(Request request) throws BrokerException;
    }

    public static Route get(String path, Handler handler) {
        return new Route("GET", path::equals, true, 0, handler);
    }

    /** Makes a route that needs no log-in, and whose requests have no permissions. */
    public static Route getByAnyone(Predicate<String> paths, Handler handler) {
        return new Route("GET", paths, false, 0, handler);
    }

    public static Route post(String path, Handler handler) {
        return new Route("POST", path::equals, true, MOST_BODY_BYTES, handler);
    }
}

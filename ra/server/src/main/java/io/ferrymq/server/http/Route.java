package io.ferrymq.server.http;

import io.ferrymq.protocol.link.BrokerException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;

/**
 * One thing that the HTTP port does.
 *
 * @param paths sees a path as it was sent, with its escapes
 * @param needsLogIn whether the request must come from one of the broker's users, if it has any
 */
public record Route(String method, Predicate<String> paths, boolean needsLogIn, int mostBodyBytes, Service service) {
    private static final int MOST_BODY_BYTES = 64 * 1024;

    /** Sees a request before its body is read, and must not wait. It throws a {@link Refusal} for a wrong one. */
    public interface Service {
        Responder accept(Request head, Executor workers) throws BrokerException;
    }

    /** Takes the body, on the event loop. */
    public interface Responder {
        CompletableFuture<Response> answer(ByteBuffer body);
    }

    /** Runs on a worker's thread, so it may wait for the broker. It throws a {@link Refusal} for a wrong request. */
    public interface Handler {
        Response handle(Request request) throws BrokerException;
    }

    public static Route get(String path, Handler handler) {
        return new Route("GET", path::equals, true, 0, onAWorker(handler));
    }

    /** Makes a route that needs no log-in, and whose requests have no permissions. */
    public static Route getByAnyone(Predicate<String> paths, Handler handler) {
        return new Route("GET", paths, false, 0, onAWorker(handler));
    }

    public static Route post(String path, Handler handler) {
        return new Route("POST", path::equals, true, MOST_BODY_BYTES, onAWorker(handler));
    }

    /** A route for GET takes HEAD too, and if anyone may use it, the OPTIONS that load balancers check with. */
    boolean takes(String asked) {
        return method.equals(asked)
                || (method.equals("GET") && (asked.equals("HEAD") || (asked.equals("OPTIONS") && !needsLogIn)));
    }

    private static Service onAWorker(Handler handler) {
        return (head, workers) ->
                body -> CompletableFuture.supplyAsync(() -> handle(handler, head.withBody(body)), workers);
    }

    private static Response handle(Handler handler, Request request) {
        try {
            return handler.handle(request).encodedFor(request);
        } catch (BrokerException e) {
            return Refusal.responseTo(e);
        }
    }
}

package io.ferrymq.server.http;

import io.ferrymq.protocol.support.Text;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;
import java.util.stream.Collectors;

/** Finds the first route that fits a request. */
record Routes(List<Route> all) {
    Route find(String method, String path) {
        List<Route> atPath =
                all.stream().filter(route -> route.paths().test(path)).toList();
        if (atPath.isEmpty()) {
            throw Refusal.notFound("There is nothing at " + Text.quote(path) + "."
                    + (method.equals("POST") ? " Messages go to /queues/NAME/messages or /topics/NAME/messages." : ""));
        }
        for (Route route : atPath) {
            if (route.takes(method)) {
                return route;
            }
        }
        String allowed = atPath.stream().map(Route::method).collect(Collectors.joining(", "));
        throw new Refusal(
                Response.error(HttpResponseStatus.METHOD_NOT_ALLOWED, Text.quote(path) + " takes " + allowed + ".")
                        .with("Allow", allowed));
    }
}

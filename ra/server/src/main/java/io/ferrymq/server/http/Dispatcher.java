package io.ferrymq.server.http;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.protocol.link.BrokerException;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import java.net.InetAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** Checks a request's head, before any of its body is kept, and later has a worker answer it. It never waits. */
record Dispatcher(Site site, Routes routes, Authentication authentication, Executor workers) {
    private static final Permissions NOBODY = new Permissions("", Map.of());

    /** Completes with a call that awaits its body, or one that is already refused. */
    CompletableFuture<Call> admit(HttpRequest head, InetAddress address, BooleanSupplier stillWanted) {
        return CompletableFuture.completedFuture(head)
                .thenCompose(unused -> {
                    site.check(head.headers());
                    Route route = routes.find(
                            head.method().name(), Request.targetOf(head).rawPath());
                    Call.checkLength(route, HttpUtil.getContentLength(head, 0L));
                    CompletableFuture<Permissions> who = route.needsLogIn()
                            ? authentication.check(address, head.headers(), stillWanted)
                            : CompletableFuture.completedFuture(NOBODY);
                    return who.<Call>thenApply(permissions -> new Call.Admitted(route, head, address, permissions));
                })
                .exceptionally(failure -> new Call.Refused(Refusal.responseTo(failure)));
    }

    CompletableFuture<Response> answer(Route route, Request request) {
        return CompletableFuture.supplyAsync(() -> handle(route, request), workers)
                .exceptionally(Refusal::responseTo);
    }

    private static Response handle(Route route, Request request) {
        try {
            return route.handler().handle(request).encodedFor(request);
        } catch (BrokerException e) {
            return Refusal.responseTo(e);
        }
    }
}

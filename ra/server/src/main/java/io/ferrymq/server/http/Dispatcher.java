package io.ferrymq.server.http;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.protocol.link.BrokerException;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Checks a request's head, before any of its body is kept, and finds who will answer it. It never waits. */
record Dispatcher(Site site, Routes routes, Authentication authentication, Executor workers) {
    private static final Permissions NOBODY = new Permissions("", Map.of());

    /** Completes with a call that awaits its body, or one that is already refused. */
    CompletableFuture<Call> admit(HttpRequest head, Channel connection, InetAddress address) {
        return CompletableFuture.completedFuture(head)
                .thenCompose(unused -> {
                    if (!namesNoSite(head)) {
                        site.check(head.headers());
                    }
                    Route route = routes.find(
                            head.method().name(), Request.targetOf(head).rawPath());
                    if (!route.method().equals("GET")) {
                        Site.checkMayChange(head.headers());
                    }
                    checkFraming(route, head);
                    CompletableFuture<Permissions> who = route.needsLogIn()
                            ? authentication.check(address, head.headers(), connection::isActive)
                            : CompletableFuture.completedFuture(NOBODY);
                    long expectedBytes = HttpUtil.getContentLength(head, (long) route.mostBodyBytes());
                    return who.thenApply(permissions ->
                            accept(route, new Request(head, connection, address, permissions), expectedBytes));
                })
                .exceptionally(failure -> new Call.Refused(Refusal.responseTo(failure)));
    }

    private Call accept(Route route, Request head, long expectedBytes) {
        try {
            return new Call.Admitted(route, route.service().accept(head, workers), expectedBytes);
        } catch (BrokerException e) {
            return new Call.Refused(Refusal.responseTo(e));
        }
    }

    /** HTTP/1.0 needs no {@code Host}. Load balancers check in that way, and no browser sends such a request. */
    private static boolean namesNoSite(HttpRequest head) {
        return head.protocolVersion().equals(HttpVersion.HTTP_1_0)
                && !head.headers().contains(HttpHeaderNames.HOST)
                && !head.headers().contains(HttpHeaderNames.ORIGIN);
    }

    private static void checkFraming(Route route, HttpRequest head) {
        List<String> codings = head.headers().getAll(HttpHeaderNames.TRANSFER_ENCODING);
        if (!codings.isEmpty() && !String.join(",", codings).equalsIgnoreCase("chunked")) {
            throw new Refusal(
                    Response.error(HttpResponseStatus.NOT_IMPLEMENTED, "The only Transfer-Encoding is chunked.")
                            .with("Connection", "close"));
        }
        Call.checkLength(route, HttpUtil.getContentLength(head, 0L));
    }
}

package io.ferrymq.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Users;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.server.port.Logins;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.net.InetAddress;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Finds who sent a request, from a user and password ({@code Basic}) or a session ({@code Bearer}). Thread-safe. */
final class Authentication {
    private static final String AUTHORIZATION = "Authorization";
    private static final String BASIC = "Basic ";
    private static final String BEARER = "Bearer ";

    private final Users users;
    private final Logins logins;
    private final Sessions sessions;

    Authentication(Logins logins) {
        this.logins = logins;
        users = logins.users();
        sessions = new Sessions(users);
    }

    List<Route> routes() {
        return List.of(Route.post("/api/log-in", this::logIn), Route.post("/api/log-out", this::logOut));
    }

    /** Hashes no password on the caller's thread. Throws, or completes with, a {@link Refusal}. */
    CompletableFuture<Permissions> check(InetAddress address, HttpHeaders headers, BooleanSupplier stillWanted) {
        if (!users.areRequired()) {
            return CompletableFuture.completedFuture(Permissions.OPEN);
        }
        String authorization = headers.get(AUTHORIZATION, "");
        if (has(BEARER, authorization)) {
            return CompletableFuture.completedFuture(sessions.permissionsOf(valueOf(BEARER, authorization))
                    .orElseThrow(() -> challenge(headers, "The session has ended. Log in again.")));
        }
        if (!has(BASIC, authorization)) {
            throw challenge(headers, "The broker needs a user and a password.");
        }
        return logins.check(address, credentialsIn(valueOf(BASIC, authorization)), stillWanted)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                        failure instanceof BrokerException refused ? refusalOf(refused, headers) : failure));
    }

    private Response logIn(Request request) {
        if (!has(BASIC, request.header(AUTHORIZATION))) {
            throw Refusal.badRequest("A session begins with a user and a password.");
        }
        return Response.json(
                Map.of("token", sessions.begin(request.permissions().user())));
    }

    private Response logOut(Request request) {
        String authorization = request.header(AUTHORIZATION);
        if (has(BEARER, authorization)) {
            sessions.end(valueOf(BEARER, authorization));
        }
        return Response.json(Map.of());
    }

    private static Refusal refusalOf(BrokerException refused, HttpHeaders headers) {
        return refused.reason() == BrokerException.Reason.NOT_ALLOWED
                ? challenge(headers, String.valueOf(refused.getMessage()))
                : new Refusal(
                        HttpResponseStatus.TOO_MANY_REQUESTS,
                        "Too many log-ins from this address have failed just now. Try again in a few seconds.");
    }

    /** A browser would meet a Basic challenge with a dialog of its own, over the page's form. */
    private static Refusal challenge(HttpHeaders headers, String why) {
        String scheme = headers.contains("X-Requested-With")
                ? "Bearer realm=\"Ferry\""
                : "Basic realm=\"Ferry\", charset=\"UTF-8\"";
        return new Refusal(Response.error(HttpResponseStatus.UNAUTHORIZED, why).with("WWW-Authenticate", scheme));
    }

    private static Credentials credentialsIn(String base64) {
        try {
            String[] parts = new String(Base64.getDecoder().decode(base64), UTF_8).split(":", 2);
            if (parts.length == 2) {
                return new Credentials(parts[0], parts[1]);
            }
        } catch (IllegalArgumentException e) {
            // The same mistake as a missing colon.
        }
        throw Refusal.badRequest("Basic authorization must be USER:PASSWORD in Base64.");
    }

    private static boolean has(String scheme, String authorization) {
        return authorization.regionMatches(true, 0, scheme, 0, scheme.length());
    }

    private static String valueOf(String scheme, String authorization) {
        return authorization.substring(scheme.length()).strip();
    }
}

package io.ferrymq.server.http;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Users;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * The tokens that stand for a log-in, so that a page need not keep a password. They are no cookies, which a browser
 * would also give to the application server's other ports. The monitor guards them.
 */
final class Sessions {
    private static final Duration LIFETIME = Duration.ofHours(12);
    /** Per user, so that nobody can push another's session out. */
    private static final int MOST_PER_USER = 100;

    private record Session(String user, Supplier<Optional<Permissions>> pass, long endNanos) {
        boolean hasEnded() {
            return System.nanoTime() - endNanos > 0;
        }
    }

    private final Users users;
    /** Oldest first. */
    private final Map<String, Session> byToken = new LinkedHashMap<>();

    Sessions(Users users) {
        this.users = users;
    }

    synchronized String begin(String user) {
        byToken.values().removeIf(Session::hasEnded);
        var own = byToken.entrySet().stream()
                .filter(entry -> entry.getValue().user().equals(user))
                .map(Map.Entry::getKey)
                .toList();
        if (own.size() == MOST_PER_USER) {
            byToken.remove(own.get(0));
        }
        String token = UUID.randomUUID().toString();
        byToken.put(token, new Session(user, users.passFor(user), System.nanoTime() + LIFETIME.toNanos()));
        return token;
    }

    synchronized Optional<Permissions> permissionsOf(String token) {
        return Optional.ofNullable(byToken.get(token))
                .filter(session -> !session.hasEnded())
                .flatMap(session -> session.pass().get());
    }

    synchronized void end(String token) {
        byToken.remove(token);
    }
}

package io.ferrymq.server;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Users;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.support.Text;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks passwords away from the event loops, one at a time, and slows down guessing: after a few failures from one
 * address for one user, attempts are turned away unchecked for a growing while. The monitor guards the histories.
 */
final class Logins {
    private static final Logger LOG = System.getLogger(Logins.class.getName());
    private static final int FREE_FAILURES = 3;
    private static final long FIRST_PENALTY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long LONGEST_PENALTY_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final int MOST_HISTORIES = 10_000;

    private record Caller(InetAddress address, String user) {}

    private static final class History {
        int failures;
        long penaltyEnds = System.nanoTime();
    }

    private final Users users;
    private final ExecutorService checker;
    /** The callers that have failed, or are being checked, oldest first. */
    private final Map<Caller, History> histories = new LinkedHashMap<>();

    Logins(Users users, ThreadFactory threads) {
        this.users = users;
        checker = Executors.newSingleThreadExecutor(threads);
    }

    /** Completes exceptionally, with a {@link BrokerException}, for a refusal. */
    CompletableFuture<Permissions> check(InetAddress address, Credentials credentials, BooleanSupplier stillWanted) {
        Caller caller = new Caller(address, credentials.user());
        Permissions known = logInQuickly(caller, credentials);
        if (known != null) {
            return CompletableFuture.completedFuture(known);
        }
        CompletableFuture<Permissions> result = new CompletableFuture<>();
        checker.execute(() -> {
            try {
                result.complete(logIn(caller, credentials, stillWanted));
            } catch (BrokerException | RuntimeException e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    void close() {
        checker.shutdownNow();
    }

    /** The quick check would tell a guesser the answer at once, so one miss ends it until the slow check succeeds. */
    private synchronized @Nullable Permissions logInQuickly(Caller caller, Credentials credentials) {
        Permissions known = histories.containsKey(caller) ? null : users.logInQuickly(credentials);
        if (known == null) {
            historyOf(caller);
        }
        return known;
    }

    private Permissions logIn(Caller caller, Credentials credentials, BooleanSupplier stillWanted)
            throws BrokerException {
        if (isPenalised(caller) || !stillWanted.getAsBoolean()) {
            throw new BrokerException(
                    BrokerException.Reason.UNAVAILABLE, "too many log-ins of this user have failed just now");
        }
        try {
            Permissions permissions = users.logIn(credentials);
            forgive(caller);
            return permissions;
        } catch (BrokerException e) {
            int failures = penalise(caller);
            LOG.log(
                    Integer.bitCount(failures) == 1 ? Level.WARNING : Level.DEBUG,
                    () -> "Refused a log-in as " + Text.quote(caller.user()) + " from "
                            + caller.address().getHostAddress() + "; failures in a row: " + failures);
            throw e;
        }
    }

    private synchronized boolean isPenalised(Caller caller) {
        return historyOf(caller).penaltyEnds - System.nanoTime() > 0;
    }

    private synchronized int penalise(Caller caller) {
        History history = historyOf(caller);
        int excess = ++history.failures - FREE_FAILURES;
        if (excess >= 0) {
            history.penaltyEnds =
                    System.nanoTime() + Math.min(FIRST_PENALTY_NANOS << Math.min(excess, 8), LONGEST_PENALTY_NANOS);
        }
        return history.failures;
    }

    private synchronized void forgive(Caller caller) {
        histories.remove(caller);
    }

    private History historyOf(Caller caller) {
        if (histories.size() > MOST_HISTORIES) {
            histories.remove(histories.keySet().iterator().next());
        }
        return histories.computeIfAbsent(caller, unused -> new History());
    }
}

package io.ferrymq.server.port;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Users;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.protocol.support.Text;
import java.io.Closeable;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks passwords away from the event loops, one at a time, and slows down guessing: after a few failures from one
 * address, for one user or for several, attempts are turned away unchecked for a growing while. The monitor guards the
 * throttles.
 */
public final class Logins implements Closeable {
    private static final Logger LOG = System.getLogger(Logins.class.getName());
    private static final int FREE_FAILURES_OF_A_USER = 3;
    private static final int FREE_FAILURES_OF_AN_ADDRESS = 10;

    /** Thousands of callers are remembered, under names that strangers choose, so only a name's start is kept. */
    private record Caller(InetAddress address, String user) {
        private static final int MOST_CHARACTERS = 256;

        Caller {
            user = user.substring(0, Math.min(user.length(), MOST_CHARACTERS));
        }
    }

    private final Users users;
    private final DaemonThreads threads = new DaemonThreads("ferry-logins");
    private final ExecutorService checker = Executors.newSingleThreadExecutor(threads);
    private final Throttle<Caller> callers = new Throttle<>(FREE_FAILURES_OF_A_USER);
    /** A success forgives no address, or one user's password would buy guesses at the others. */
    private final Throttle<InetAddress> addresses = new Throttle<>(FREE_FAILURES_OF_AN_ADDRESS);

    public Logins(Users users) {
        this.users = users;
    }

    public Users users() {
        return users;
    }

    /** Completes exceptionally, with a {@link BrokerException}, for a refusal. */
    public CompletableFuture<Permissions> check(
            InetAddress address, Credentials credentials, BooleanSupplier stillWanted) {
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

    @Override
    public void close() {
        checker.shutdownNow();
        threads.join();
    }

    /** The quick check would tell a guesser the answer at once, so one miss ends it until the slow check succeeds. */
    private synchronized @Nullable Permissions logInQuickly(Caller caller, Credentials credentials) {
        Permissions known = callers.knows(caller) ? null : users.logInQuickly(credentials);
        if (known == null) {
            callers.suspect(caller);
        }
        return known;
    }

    private Permissions logIn(Caller caller, Credentials credentials, BooleanSupplier stillWanted)
            throws BrokerException {
        if (isPenalised(caller) || !stillWanted.getAsBoolean()) {
            throw new BrokerException(
                    BrokerException.Reason.UNAVAILABLE, "too many log-ins from this address have failed just now");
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
                            + caller.address().getHostAddress() + "; failures in a row: " + failures
                            + ". Check that client's user and password, or block its address.");
            throw e;
        }
    }

    private synchronized boolean isPenalised(Caller caller) {
        return callers.isPenalised(caller) || addresses.isPenalised(caller.address());
    }

    /** One client that keeps trying an old password is held back by itself, and costs its neighbours nothing more. */
    private synchronized int penalise(Caller caller) {
        addresses.penaliseUnlessRepeated(caller.address(), caller.user());
        return callers.penalise(caller);
    }

    private synchronized void forgive(Caller caller) {
        callers.forgive(caller);
    }
}

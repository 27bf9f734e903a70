package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.HostAndPort;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.Tls;
import io.ferrymq.protocol.wire.Welcome;
import java.io.EOFException;
import java.io.IOException;
import java.io.Serial;
import java.net.Socket;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Finds a broker among a URL's addresses, and logs in. One thread dials at a time, and any may cancel. */
final class Dialer {
    static final String PLAIN = "ferry";
    static final String SECURE = "ferrys";

    private static final int SOCKET_CONNECT_MILLIS = 5000;
    private static final long FIRST_PAUSE_MILLIS = 20;
    private static final long LONGEST_PAUSE_MILLIS = 1000;
    private static final long SHORTEST_LIFE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** What to do with a broker that has let the client in. */
    interface Greeter {
        /** Throws {@link IOException} to make the dialer try on, and anything else to make it give up. */
        void greet(Wire wire, Welcome welcome) throws IOException, BrokerException;
    }

    /** The broker that answered has other data than the one that the link began with. */
    static final class OtherBrokerException extends IOException {
        @Serial
        private static final long serialVersionUID = 1;

        OtherBrokerException() {
            super("it has other data than the broker that this connection began with");
        }
    }

    private final BrokerUrl url;
    private final Addresses addresses;
    private final @Nullable SSLContext tls;
    private final Command.Hello hello;
    private final CountDownLatch cancelled = new CountDownLatch(1);
    private volatile @Nullable Socket attempt;

    private volatile long connectedAt;
    private volatile long flappingPause;

    Dialer(BrokerUrl url, Credentials credentials) {
        this.url = url;
        addresses = new Addresses(url);
        tls = tlsOf(url);
        hello = new Command.Hello(UUID.randomUUID(), url.settings().get(TcpSettings.HEARTBEAT), credentials);
    }

    static @Nullable SSLContext tlsOf(BrokerUrl url) {
        if (url.scheme().equals(SECURE)) {
            return Tls.context(url.settings());
        }
        if (Tls.isConfigured(url.settings())) {
            throw new SettingException(
                    "The url has TLS settings, but ferry:// is plain text. Write ferrys:// for TLS.");
        }
        return null;
    }

    /** Tries every address in turn, with growing pauses, until one works or the time is up. */
    void dial(long timeLimitMillis, Greeter greeter) throws BrokerException {
        long start = System.nanoTime();
        for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            List<IOException> failures = new ArrayList<>();
            long spent = timeLimitMillis - millisLeft(start, timeLimitMillis);
            if (tryEachAddress(greeter, addresses.patienceMillis(spent, timeLimitMillis - spent), failures)) {
                return;
            }
            long left = millisLeft(start, timeLimitMillis);
            boolean untrusted = failures.stream().allMatch(failure -> isUntrusted(failure.getCause()));
            boolean replaced =
                    failures.stream().allMatch(failure -> failure.getCause() instanceof OtherBrokerException);
            if (untrusted || replaced || left <= 0 || !pause(Math.min(pause, left))) {
                String findings = failures.stream().map(IOException::getMessage).collect(Collectors.joining("; "));
                throw new BrokerException(
                        untrusted ? BrokerException.Reason.NOT_ALLOWED : BrokerException.Reason.UNAVAILABLE,
                        "Cannot connect to " + url + " (" + findings + ").",
                        failures.get(0).getCause());
            }
        }
    }

    /** Pauses, for longer each time, while connections are lost at once and with nothing done. */
    void pauseIfFlapping(boolean lastDidWork) {
        if (lastDidWork || System.nanoTime() - connectedAt > SHORTEST_LIFE_NANOS) {
            flappingPause = 0;
            return;
        }
        pause(flappingPause);
        flappingPause = Math.min(2 * flappingPause + FIRST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS);
    }

    /** Makes the next attempt start at the address after the last one used. */
    void moveOn() {
        addresses.moveOn();
    }

    /** Makes the current and all later attempts fail. */
    void cancel() {
        cancelled.countDown();
        Wire.closeQuietly(attempt);
    }

    boolean isCancelled() {
        return cancelled.getCount() == 0;
    }

    private static long millisLeft(long startNanos, long timeLimitMillis) {
        return timeLimitMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    private boolean tryEachAddress(Greeter greeter, int greetingMillis, List<IOException> failures)
            throws BrokerException {
        for (int left = addresses.count(); left > 0; left--) {
            HostAndPort address = addresses.next();
            Socket socket = new Socket();
            attempt = socket;
            try {
                Wire wire = connect(socket, address, greetingMillis);
                Welcome welcome = logIn(wire);
                connectedAt = System.nanoTime();
                greeter.greet(wire, welcome);
                if (welcome.replicated()) {
                    addresses.noteLeader();
                }
                socket = null;
                return true;
            } catch (IOException e) {
                failures.add(new IOException(address + ": " + describe(e), e));
                moveOn();
            } finally {
                attempt = null;
                Wire.closeQuietly(socket);
            }
        }
        return false;
    }

    private Wire connect(Socket socket, HostAndPort address, int greetingMillis) throws IOException {
        if (isCancelled()) {
            throw new IOException("the connection is closing");
        }
        socket.connect(address.resolve(), Math.min(greetingMillis, SOCKET_CONNECT_MILLIS));
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(greetingMillis);
        return new Wire(socket, tls == null ? socket : Tls.secure(tls, socket, address), hello.heartbeatMillis());
    }

    private Welcome logIn(Wire wire) throws IOException, BrokerException {
        Event answer = wire.exchangeGreetings(new Request(1, hello));
        if (answer instanceof Event.Reply reply) {
            return ProtocolException.decoding(reply.result(), Welcome::read);
        }
        if (answer instanceof Event.Refusal refusal && refusal.reason() == BrokerException.Reason.NOT_ALLOWED) {
            throw refusal.toException();
        }
        throw answer instanceof Event.Refusal refusal
                ? new IOException(refusal.message())
                : new ProtocolException("no welcome");
    }

    /** Returns false if the dialer has been cancelled, or its thread interrupted. */
    private boolean pause(long millis) {
        try {
            // Clients that lost the same broker should not all come back in the same instant.
            return !cancelled.await(
                    millis - ThreadLocalRandom.current().nextLong(millis / 4 + 1), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private String describe(IOException failure) {
        if (failure instanceof EOFException || (tls == null && failure instanceof ProtocolException)) {
            return "it did not answer as a Ferry broker does; if it uses TLS, write ferrys://";
        }
        if (tls != null && !isUntrusted(failure) && failure instanceof SSLException) {
            return failure.getMessage() + "; if the broker does not use TLS, write ferry://";
        }
        return failure instanceof UnknownHostException ? "unknown host" : String.valueOf(failure.getMessage());
    }

    /** Tells whether one side refused the other's certificate, which trying again will not change. */
    private static boolean isUntrusted(@Nullable Throwable failure) {
        return failure instanceof SSLException
                && (failure.getCause() instanceof CertificateException
                        || String.valueOf(failure.getMessage()).contains("certificate"));
    }
}

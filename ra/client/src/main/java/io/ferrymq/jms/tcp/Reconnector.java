package io.ferrymq.jms.tcp;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Welcome;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a link on a working {@link Line}, and makes callers wait while there is none. It goes from connected to
 * reconnecting and back, until it ends: by being closed, or by failing. The monitor guards that.
 */
final class Reconnector {
    private final BrokerUrl url;
    private final Dialer dialer;
    private final Line.Listener listener;
    private final AtomicLong lastNumber;
    /** Brings a new line to where the lost one was, before anybody else uses it. */
    private final Line.Errand restorer;

    private final Consumer<BrokerException> onFailure;
    private final DaemonThreads threads = new DaemonThreads("ferry-connection");
    private volatile @Nullable Line line;
    private volatile @Nullable Welcome welcome;
    private volatile boolean failed;
    private volatile long answersToRestore;
    private @Nullable BrokerException end;

    Reconnector(
            BrokerUrl url,
            Credentials credentials,
            AtomicLong lastNumber,
            Line.Listener listener,
            Line.Errand restorer,
            Consumer<BrokerException> onFailure) {
        this.lastNumber = lastNumber;
        this.onFailure = onFailure;
        this.url = url;
        this.listener = listener;
        this.restorer = restorer;
        dialer = new Dialer(url, credentials);
    }

    void connect() throws BrokerException {
        dialer.dial(url.settings().get(TcpSettings.CONNECT_TIMEOUT), this::adopt);
    }

    Welcome welcome() {
        return requireNonNull(welcome);
    }

    /** Returns null while there is no working line. */
    @Nullable
    Line lineOrNull() {
        Line current = line;
        return current == null || current.isLost() ? null : current;
    }

    /** Waits for a working line. An interrupt ends the wait, when nothing has been sent. */
    Line line() throws BrokerException {
        Line current = lineOrNull();
        return current != null ? current : awaitLine();
    }

    /** Makes a call that does no harm if it is made twice. */
    ByteBuffer call(Command command) throws BrokerException {
        while (true) {
            try {
                return line().call(command);
            } catch (IOException lost) {
                // The next line gets the same call.
            }
        }
    }

    void checkNotFailed() throws BrokerException {
        if (failed) {
            checkNotEnded();
        }
    }

    private synchronized void checkNotEnded() throws BrokerException {
        if (end != null) {
            throw new BrokerException(end.reason(), requireNonNull(end.getMessage()), end);
        }
    }

    /** Dials again on the caller's thread, which is the lost line's own. */
    void lost(Line lostLine, IOException cause) {
        synchronized (this) {
            if (line != lostLine) {
                return;
            }
            line = null;
        }
        int timeLimit = url.settings().get(TcpSettings.RECONNECT_TIMEOUT);
        String loss = "Lost the connection to " + url + " (" + cause.getMessage() + ").";
        try {
            if (timeLimit == 0) {
                throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "Reconnection is off.", cause);
            }
            if (!dialer.isCancelled()) {
                Outages.began(url, loss);
            }
            if (cause.getCause() instanceof SocketTimeoutException) {
                // A frozen broker still accepts connections, and would use up the time that the others need.
                dialer.moveOn();
            }
            dialer.pauseIfFlapping(lostLine.answerCount() > answersToRestore);
            dialer.dial(timeLimit, this::adopt);
        } catch (BrokerException e) {
            BrokerException.Reason reason =
                    e.reason() == BrokerException.Reason.NOT_ALLOWED ? e.reason() : BrokerException.Reason.UNAVAILABLE;
            BrokerException last = new BrokerException(reason, loss + " " + e.getMessage(), e);
            if (end(last)) {
                failed = true;
                onFailure.accept(last);
            }
        }
    }

    void stopReconnecting() {
        dialer.cancel();
    }

    /** Ends the link, after giving the caller a last use of its line. */
    void close(Consumer<Line> farewell) {
        Line last = lineOrNull();
        end(new BrokerException(BrokerException.Reason.UNAVAILABLE, "The connection is closed."));
        dialer.cancel();
        if (last != null) {
            farewell.accept(last);
            last.close();
        }
        threads.join();
    }

    private void adopt(Wire wire, Welcome greeting) throws IOException, BrokerException {
        Welcome earlier = welcome;
        if (earlier != null && !earlier.storeId().equals(greeting.storeId())) {
            // It cannot know what became of this link's work, nor of its prepared branches.
            throw new Dialer.OtherBrokerException();
        }
        Line next = new Line(wire, greeting, lastNumber, listener);
        next.start(threads);
        restorer.runOn(next);
        answersToRestore = next.answerCount();
        if (!publishUnlessLost(next)) {
            dialer.pauseIfFlapping(false);
            throw new IOException("the connection was lost again");
        }
        Outages.ended(url);
    }

    private synchronized boolean publishUnlessLost(Line next) throws BrokerException {
        checkNotEnded();
        if (next.isLost()) {
            return false;
        }
        welcome = next.welcome;
        line = next;
        notifyAll();
        return true;
    }

    private synchronized boolean end(BrokerException cause) {
        if (end != null) {
            return false;
        }
        end = cause;
        line = null;
        notifyAll();
        return true;
    }

    private synchronized Line awaitLine() throws BrokerException {
        while (true) {
            checkNotEnded();
            Line current = lineOrNull();
            if (current != null) {
                return current;
            }
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new BrokerException(
                        BrokerException.Reason.UNAVAILABLE,
                        "The thread was interrupted while it waited for " + url + ".",
                        e);
            }
        }
    }
}

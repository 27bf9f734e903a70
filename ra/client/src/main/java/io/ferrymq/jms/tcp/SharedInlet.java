package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.wire.Event;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link Line}'s events, on whichever thread {@link Readers} gives the turn to. Whoever meets a failure, only the
 * line's own thread acts on it. Thread-safe.
 */
final class SharedInlet {
    private final Inlet inlet;
    private final int silenceMillis;
    private final Readers readers;
    private final Consumer<Event> handler;

    /** What a caller met while it was reading. */
    private volatile @Nullable Throwable failure;

    SharedInlet(Wire wire, int silenceMillis, BooleanSupplier consumerWaits, Consumer<Event> handler) {
        this.handler = handler;
        inlet = wire.inlet;
        this.silenceMillis = silenceMillis;
        readers = new Readers(consumerWaits);
    }

    /** Must come before a wait for an answer, since there may be no other thread that reads. */
    void readUntil(CompletableFuture<Event> answer) {
        if (answer.isDone() || !readers.beginReadingFor(answer)) {
            return;
        }
        try {
            while (!answer.isDone() && failure == null) {
                readSome(silenceMillis);
            }
        } catch (IOException | RuntimeException | Error e) {
            leaveToThread(e);
        } finally {
            readers.endReading();
        }
    }

    /** Reads for a consumer, on its own thread, until it is served or the time is up; unless another thread is reading. */
    void readUntil(BooleanSupplier served, long timeoutNanos) {
        if (!readers.beginReadingIfFree()) {
            return;
        }
        try {
            long end = System.nanoTime() + timeoutNanos;
            for (long left = timeoutNanos;
                    left > 0 && !served.getAsBoolean() && failure == null;
                    left = end - System.nanoTime()) {
                readSome((int) Math.max(TimeUnit.NANOSECONDS.toMillis(left), 1));
            }
        } catch (SocketTimeoutException quiet) {
            readers.callThread();
        } catch (IOException | RuntimeException | Error e) {
            leaveToThread(e);
        } finally {
            readers.endReading();
        }
    }

    /** The work of the line's thread. Returns why the line was lost. */
    IOException readUntilLost() {
        try {
            while (failure == null) {
                readSome(silenceMillis);
                readers.standBackIfUnneeded();
            }
            return describe(failure);
        } catch (IOException | RuntimeException | Error e) {
            return describe(e);
        }
    }

    /** Makes the line's thread read, for a consumer that waits or to find that the wire has closed. */
    void callThread() {
        readers.callThread();
    }

    private void readSome(int timeoutMillis) throws IOException {
        inlet.fill(timeoutMillis);
        for (Event event = inlet.poll(); event != null; event = inlet.poll()) {
            handler.accept(event);
        }
    }

    private void leaveToThread(Throwable met) {
        failure = met;
        readers.callThread();
    }

    private static IOException describe(Throwable cause) {
        if (cause instanceof EOFException) {
            return new IOException("the broker closed the connection", cause);
        }
        if (cause instanceof SocketTimeoutException) {
            return new IOException("the broker missed its heartbeats", cause);
        }
        return cause instanceof IOException known ? known : new IOException(cause);
    }
}

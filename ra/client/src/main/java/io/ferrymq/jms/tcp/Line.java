package io.ferrymq.jms.tcp;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.protocol.wire.Outgoing;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Request;
import io.ferrymq.protocol.wire.Welcome;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One logged-in connection to a broker, from its welcome until it is lost. It matches replies to requests, and knows
 * nothing of reconnecting. Thread-safe.
 */
final class Line {

    /** A call that took longer was held up by something other than distance. */
    private static final long LONGEST_ROUND_TRIP_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    /** Hears from a line, on whichever thread is reading it. */
    interface Listener {
        /** Tells whether some consumer is waiting to hear of a delivery. */
        boolean isWatching();

        void delivered(Line line, Event.Deliver delivery);

        void forwarded(Event.Forward batch);

        /** The broker refused a request that awaited no reply. */
        void refused(BrokerException refusal);

        /** Runs on the writing thread, when {@link Outlet#requestTick} has asked for it. */
        void tick();

        /** Runs on the line's own thread. */
        void lost(Line line, IOException cause);
    }

    /** Calls that must all be made on one line. They throw {@link IOException} if it is lost. */
    interface Errand {
        void runOn(Line line) throws IOException, BrokerException;
    }

    final Welcome welcome;
    final Outlet outlet;
    final SharedInlet inlet;

    private final Wire wire;
    private final AtomicLong lastNumber;
    private final Listener listener;
    private final Map<Long, CompletableFuture<Event>> awaited = new ConcurrentHashMap<>();
    /** The broker bounds the size of the requests that are in fragments at once. */
    private final Semaphore fragmentedBytes;

    private final int maxCommandBytes;

    private volatile @Nullable IOException loss;
    private final AtomicLong answerCount = new AtomicLong();
    private volatile long quickestCallNanos = Long.MAX_VALUE;

    /** Requests are numbered across all of a link's lines. */
    Line(Wire wire, Welcome welcome, AtomicLong lastNumber, Listener listener) {
        this.lastNumber = lastNumber;
        this.wire = wire;
        this.welcome = welcome;
        this.listener = listener;
        outlet = wire.outlet;
        inlet = new SharedInlet(wire, wire.silenceMillis(welcome), listener::isWatching, this::handle);
        maxCommandBytes = Framing.maxCommandBytes(welcome.limit());
        fragmentedBytes = new Semaphore(maxCommandBytes, true);
    }

    void start(ThreadFactory threads) {
        threads.newThread(this::read).start();
        threads.newThread(() -> outlet.run(listener::tick)).start();
    }

    long answerCount() {
        return answerCount.get();
    }

    boolean isLost() {
        return loss != null;
    }

    /** Returns null unless it is lost. */
    @Nullable
    IOException loss() {
        return loss;
    }

    /**
     * Queues a request, which the caller then flushes.
     *
     * @return the reply or the refusal; it completes exceptionally if the line is lost first
     */
    CompletableFuture<Event> request(Request request) throws BrokerException {
        CompletableFuture<Event> answer = new CompletableFuture<>();
        awaited.put(request.number(), answer);
        try {
            post(request);
        } catch (BrokerException e) {
            awaited.remove(request.number());
            throw e;
        }
        failAwaitedIfLost();
        return answer;
    }

    /** Makes a request and waits for its result, through interrupts. Throws {@link IOException} if the line is lost. */
    ByteBuffer call(Command command) throws BrokerException, IOException {
        long start = System.nanoTime();
        ByteBuffer result = await(send(command));
        quickestCallNanos = Math.min(quickestCallNanos, System.nanoTime() - start);
        return result;
    }

    /** Makes a call that a lost line leaves no need for, and returns false if it is lost. */
    boolean callUnlessLost(Command command) throws BrokerException {
        try {
            call(command);
            return true;
        } catch (IOException lost) {
            return false;
        }
    }

    /** Is known once a call has returned. */
    long roundTripNanos() {
        return Math.min(quickestCallNanos, LONGEST_ROUND_TRIP_NANOS);
    }

    /** Makes a request whose work the broker does by itself for a line that it loses. */
    Confirmation requestUnlessLost(Command command) throws BrokerException {
        CompletableFuture<Event> answer = send(command);
        return () -> {
            try {
                await(answer);
            } catch (IOException lost) {
                // Nothing is left to wait for.
            }
        };
    }

    /** Queues a request of any size, waiting for room if the broker is behind. The caller then flushes. */
    void post(Request request) throws BrokerException {
        Outgoing body = new Outgoing(request::write);
        int bytes = body.fitsInFrame() ? 0 : body.size();
        if (bytes > maxCommandBytes) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "The request has " + bytes + " bytes, and the broker takes " + maxCommandBytes
                            + ". Commit or acknowledge more often.");
        }
        if (bytes == 0) {
            outlet.postWhenThereIsRoom(body);
            return;
        }
        fragmentedBytes.acquireUninterruptibly(bytes);
        try {
            outlet.postWhenThereIsRoom(body);
        } finally {
            fragmentedBytes.release(bytes);
        }
    }

    /** Queues a small command that awaits no reply, for the next write or else the next tick. It never blocks. */
    void note(Command command) {
        outlet.post(new Request(Request.NO_REPLY, command));
        outlet.requestTick();
    }

    void close() {
        wire.close();
        inlet.callThread();
    }

    static ByteBuffer resultOf(Event answer) throws BrokerException {
        if (answer instanceof Event.Refusal refusal) {
            throw refusal.toException();
        }
        return ((Event.Reply) answer).result();
    }

    static <T> T decode(ByteBuffer result, Function<ByteBuffer, T> decoder) throws BrokerException {
        try {
            return ProtocolException.decoding(result, decoder);
        } catch (ProtocolException e) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "The broker is broken: " + e.getMessage(), e);
        }
    }

    /** Numbers a request, and writes it. */
    CompletableFuture<Event> send(Command command) throws BrokerException {
        CompletableFuture<Event> answer = request(new Request(lastNumber.incrementAndGet(), command));
        outlet.flush();
        return answer;
    }

    private ByteBuffer await(CompletableFuture<Event> answer) throws BrokerException, IOException {
        inlet.readUntil(answer);
        try {
            return resultOf(answer.join());
        } catch (CompletionException e) {
            throw new IOException(requireNonNull(loss).getMessage(), e);
        }
    }

    private void read() {
        IOException cause = inlet.readUntilLost();
        wire.close();
        loss = cause;
        failAwaitedIfLost();
        listener.lost(this, cause);
    }

    private void handle(Event event) {
        if (event instanceof Event.Deliver delivery) {
            listener.delivered(this, delivery);
        } else if (event instanceof Event.Reply reply) {
            answer(reply.number(), reply);
        } else if (event instanceof Event.Refusal refusal) {
            if (refusal.number() == Request.NO_REPLY) {
                listener.refused(refusal.toException());
            }
            answer(refusal.number(), refusal);
        } else if (event instanceof Event.Forward batch) {
            listener.forwarded(batch);
        }
    }

    private void answer(long number, Event event) {
        CompletableFuture<Event> answer = awaited.remove(number);
        if (answer != null) {
            answerCount.incrementAndGet();
            answer.complete(event);
        }
    }

    private void failAwaitedIfLost() {
        IOException cause = loss;
        if (cause != null) {
            for (Long number : List.copyOf(awaited.keySet())) {
                Optional.ofNullable(awaited.remove(number)).ifPresent(answer -> answer.completeExceptionally(cause));
            }
        }
    }
}

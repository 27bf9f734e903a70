package io.ferrymq.faults;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Relays Ferry's plain-text frames between loopback sockets, and breaks connections on demand. Thread-safe.
 *
 * <p>A planned cut happens once. Its future completes just before the sockets close, so an action chained to it, as in
 * {@code cutBefore(SEND).thenRun(proxy::refuse)}, is done before the client can react.
 */
public final class FaultyProxy implements Closeable {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final int CODE_OFFSET = 4;
    private static final int NUMBER_OFFSET = 5;
    private static final byte REPLY = 1;
    private static final byte REFUSAL = 2;

    private record Trap(CommandCode command, boolean beforeReply, CompletableFuture<Void> sprung) {}

    private final ServerSocket server = new ServerSocket(0, 0, LOOPBACK);
    private final Set<Relay> relays = ConcurrentHashMap.newKeySet();
    private final Queue<Trap> traps = new ConcurrentLinkedQueue<>();
    private final AtomicInteger attempts = new AtomicInteger();
    private final AtomicInteger connectionsMade = new AtomicInteger();
    private final AtomicLong bytesRelayed = new AtomicLong();
    private volatile int brokerPort;
    private volatile boolean refusing;

    public FaultyProxy(int brokerPort) throws IOException {
        this.brokerPort = brokerPort;
        Threads.start("proxy", this::accept);
    }

    public int port() {
        return server.getLocalPort();
    }

    public String url() {
        return "ferry://127.0.0.1:" + port();
    }

    /** Counts the connections that clients have made, refused ones included. */
    public int attempts() {
        return attempts.get();
    }

    /** Counts the connections that at least one end has not closed. */
    public int openConnections() {
        return relays.size();
    }

    /** Counts the connections that have reached the broker. */
    public int connectionsMade() {
        return connectionsMade.get();
    }

    /** Counts both directions. */
    public long bytesRelayed() {
        return bytesRelayed.get();
    }

    /** Closes every connection now. */
    public void cut() {
        relays.forEach(Relay::close);
    }

    /** Drops all that the present connections carry, even the news that one end has closed. New ones work. */
    public void goSilent() {
        relays.forEach(relay -> relay.silent = true);
    }

    /** Holds back what the present connections carry in that time, and then lets it through. */
    public void delay(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        relays.forEach(relay -> relay.delayedUntil = end);
    }

    /** Closes new connections at once, until {@link #admit}. One that is being let in is open by then, so a cut finds it. */
    public synchronized void refuse() {
        refusing = true;
    }

    public void admit() {
        refusing = false;
    }

    /** Leads new connections to another broker. */
    public void redirectTo(int otherPort) {
        brokerPort = otherPort;
    }

    /** Cuts the next connection that sends this command, which never reaches the broker. */
    public CompletableFuture<Void> cutBefore(CommandCode command) {
        return plan(command, false);
    }

    /** Lets the next such command that asks for a reply through, and cuts when the broker has replied. */
    public CompletableFuture<Void> cutBeforeReplyTo(CommandCode command) {
        return plan(command, true);
    }

    @Override
    public void close() throws IOException {
        refuse();
        server.close();
        cut();
    }

    private CompletableFuture<Void> plan(CommandCode command, boolean beforeReply) {
        Trap trap = new Trap(command, beforeReply, new CompletableFuture<>());
        traps.add(trap);
        return trap.sprung();
    }

    private void accept() {
        while (!server.isClosed()) {
            try {
                relay(server.accept());
            } catch (IOException ignored) {
                // The proxy has closed, or the broker is down, which the client learns from its closed socket.
            }
        }
    }

    private synchronized void relay(Socket client) throws IOException {
        attempts.incrementAndGet();
        try {
            if (refusing) {
                throw new IOException("Refused");
            }
            new Relay(client, new Socket(LOOPBACK, brokerPort)).start();
        } catch (IOException e) {
            client.close();
            throw e;
        }
    }

    /** One client's connection, with a thread for each direction. */
    private final class Relay {
        private final Socket client;
        private final Socket broker;
        private final Map<Long, Trap> awaitedReplies = new ConcurrentHashMap<>();
        private final AtomicInteger openEnds = new AtomicInteger(2);
        volatile boolean silent;
        volatile long delayedUntil = System.nanoTime();

        Relay(Socket client, Socket broker) {
            this.client = client;
            this.broker = broker;
        }

        void start() {
            connectionsMade.incrementAndGet();
            relays.add(this);
            Threads.start("proxy-requests", () -> pump(client, broker));
            Threads.start("proxy-events", () -> pump(broker, client));
        }

        private void pump(Socket from, Socket to) {
            try {
                to.setTcpNoDelay(true);
                DataInputStream in = new DataInputStream(new BufferedInputStream(from.getInputStream()));
                while (true) {
                    byte[] frame = readFrame(in);
                    LockSupport.parkNanos(delayedUntil - System.nanoTime());
                    if (silent) {
                        continue;
                    }
                    if (from.equals(client)
                            ? springsOnRequest(ByteBuffer.wrap(frame))
                            : springsOnEvent(ByteBuffer.wrap(frame))) {
                        break;
                    }
                    to.getOutputStream().write(frame);
                    bytesRelayed.addAndGet(frame.length);
                }
            } catch (IOException ignored) {
                // One end has closed.
            }
            if (openEnds.decrementAndGet() == 0 || !silent) {
                close();
            }
        }

        private boolean springsOnRequest(ByteBuffer frame) {
            for (Trap trap : List.copyOf(traps)) {
                if (trap.command().code != frame.get(CODE_OFFSET)) {
                    continue;
                }
                long number = frame.getLong(NUMBER_OFFSET);
                if (!trap.beforeReply() && traps.remove(trap)) {
                    return trap.sprung().complete(null);
                }
                if (number != 0 && traps.remove(trap)) {
                    awaitedReplies.put(number, trap);
                    break;
                }
            }
            return false;
        }

        private boolean springsOnEvent(ByteBuffer frame) {
            byte code = frame.get(CODE_OFFSET);
            Trap trap = code == REPLY || code == REFUSAL ? awaitedReplies.remove(frame.getLong(NUMBER_OFFSET)) : null;
            return trap != null && trap.sprung().complete(null);
        }

        void close() {
            try (client;
                    broker) {
                relays.remove(this);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static byte[] readFrame(DataInputStream in) throws IOException {
        int length = in.readInt();
        byte[] frame = ByteBuffer.allocate(CODE_OFFSET + length).putInt(length).array();
        in.readFully(frame, CODE_OFFSET, length);
        return frame;
    }
}

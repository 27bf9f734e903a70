package io.ferrymq.replication.peer;

import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.protocol.wire.HostAndPort;
import io.ferrymq.protocol.wire.Tls;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/** Calls other nodes, and keeps the connections for the next call. Thread-safe: a connection is idle, or one call owns it. */
public final class PeerCaller implements Closeable {
    /** Stands for whichever node has the address. */
    public static final String ANYONE = "";

    private static final int CONNECT_MILLIS = 1000;
    private static final int WATCH_MILLIS = 100;

    private record Connection(Socket socket, PeerLine line) {}

    /** A call that is under way. A socket's own timeout would cover neither a write nor an interrupt. */
    private static final class Watch {
        final Socket socket;
        final Thread caller = Thread.currentThread();
        final long deadline;
        volatile boolean cut;

        Watch(Socket socket, Call call) {
            this.socket = socket;
            deadline = System.nanoTime() + call.patience.toNanos();
        }
    }

    private final @Nullable SSLContext tls;
    private final Credentials credentials;
    private final Map<HostAndPort, Deque<Connection>> idle = new ConcurrentHashMap<>();
    private final Set<Watch> watches = ConcurrentHashMap.newKeySet();
    private final DaemonThreads threads = new DaemonThreads("ferry-peer-watch");
    private final ScheduledExecutorService timer = threads.newTimer(1);

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer stops.
    public PeerCaller(@Nullable SSLContext tls, Credentials credentials) {
        this.tls = tls;
        this.credentials = credentials;
        timer.scheduleWithFixedDelay(this::cutOverdue, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
    }

    /**
     * Returns the answer. A call may arrive twice, so each is one that can be repeated.
     *
     * @param member who must have the address
     * @throws IOException never an {@link java.io.InterruptedIOException}, which Ratis would take for a reason to stop
     */
    public ByteString call(HostAndPort address, String member, Call call, ByteString payload) throws IOException {
        Deque<Connection> kept = idle.computeIfAbsent(address, unused -> new ConcurrentLinkedDeque<>());
        while (true) {
            Connection old = kept.pollFirst();
            Connection connection = old != null ? old : connect(address);
            Watch watch = new Watch(connection.socket(), call);
            PeerLine.Frame answer;
            try {
                answer = exchange(watch, connection.line(), call, member, payload);
            } catch (IOException e) {
                if (old == null || watch.cut) {
                    throw explain(e, watch);
                }
                // The other node may have been restarted since this connection was last used.
                continue;
            }
            kept.addFirst(connection);
            return unlessRefused(answer);
        }
    }

    @Override
    public void close() {
        timer.shutdown();
        watches.forEach(watch -> PeerLine.cut(watch.socket));
        idle.values().forEach(kept -> kept.forEach(connection -> PeerLine.cut(connection.socket())));
        threads.join();
    }

    private Connection connect(HostAndPort address) throws IOException {
        if (timer.isShutdown()) {
            throw new IOException("this node is stopping");
        }
        Socket socket = new Socket();
        Watch watch = new Watch(socket, Call.LOG_IN);
        watches.add(watch);
        try {
            socket.connect(address.resolve(), CONNECT_MILLIS);
            PeerLine line = new PeerLine(tls == null ? socket : Tls.secure(tls, socket, address));
            line.write(Call.LOG_IN.code, ANYONE, Payloads.of(out -> {
                out.writeLong(PeerLine.GREETING);
                out.writeUTF(credentials.user());
                out.writeUTF(credentials.password());
            }));
            unlessRefused(line.read(PeerLine.MOST_BYTES_OF_A_STRANGER));
            return new Connection(socket, line);
        } catch (IOException e) {
            PeerLine.cut(socket);
            throw explain(e, watch);
        } finally {
            watches.remove(watch);
        }
    }

    private PeerLine.Frame exchange(Watch watch, PeerLine line, Call call, String member, ByteString payload)
            throws IOException {
        watches.add(watch);
        try {
            line.write(call.code, member, payload);
            return line.read(PeerLine.MOST_BYTES);
        } catch (IOException e) {
            PeerLine.cut(watch.socket);
            throw e;
        } finally {
            watches.remove(watch);
        }
    }

    private static ByteString unlessRefused(PeerLine.Frame answer) throws IOException {
        if (answer.code() != PeerLine.ANSWER) {
            throw new IOException(answer.payload().toStringUtf8());
        }
        return answer.payload();
    }

    private static IOException explain(IOException failure, Watch watch) {
        if (watch.cut) {
            return new IOException("it did not answer in time", failure);
        }
        return failure instanceof EOFException
                ? new IOException("it closed the connection", failure)
                : new IOException(failure.getMessage(), failure);
    }

    private void cutOverdue() {
        for (Watch watch : watches) {
            if (System.nanoTime() - watch.deadline > 0 || watch.caller.isInterrupted()) {
                watch.cut = true;
                PeerLine.cut(watch.socket);
            }
        }
    }
}

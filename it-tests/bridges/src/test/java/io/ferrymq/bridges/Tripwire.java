package io.ferrymq.bridges;

import io.ferrymq.faults.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Relays any protocol between loopback sockets, and freezes at a chosen point of the traffic. So a fault lands there,
 * however fast or slow the machine is. It begins frozen. The monitor guards its state.
 */
final class Tripwire implements Closeable {
    /**
     * Where to freeze: after so many bytes in one direction and then so many turns, or else at the latest byte.
     *
     * @param turns a turn is a connection's change of direction, so each request and each reply is one
     * @param delivers whether the bytes that trip it still arrive
     */
    record Point(boolean outward, long bytes, int turns, long latestByte, boolean delivers) {}

    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final ServerSocket server = new ServerSocket(0, 0, LOOPBACK);
    private final int farPort;
    private final List<Relay> relays = new ArrayList<>();
    private boolean frozen = true;
    private @Nullable Point point;
    private CompletableFuture<Void> tripped = new CompletableFuture<>();
    private long bytes;
    private int turns;

    Tripwire(int farPort) throws IOException {
        this.farPort = farPort;
        Threads.start("tripwire", this::accept);
    }

    int port() {
        return server.getLocalPort();
    }

    synchronized void freeze() {
        frozen = true;
    }

    synchronized void flow() {
        point = null;
        frozen = false;
        notifyAll();
    }

    synchronized CompletableFuture<Void> flowUntil(Point next) {
        flow();
        point = next;
        bytes = 0;
        turns = 0;
        tripped = new CompletableFuture<>();
        return tripped;
    }

    /** Breaks the present connections. */
    void cut() throws IOException {
        closeFarEnds(cutNearEnds());
    }

    /** Breaks them too, but the far end learns of that only when traffic has flowed again for this long. */
    synchronized void cutUnnoticedFor(Duration time) throws IOException {
        List<Relay> broken = cutNearEnds();
        Threads.start("tripwire", () -> {
            try {
                awaitThaw();
                Thread.sleep(time.toMillis());
                closeFarEnds(broken);
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    @Override
    public void close() throws IOException {
        server.close();
        cut();
    }

    private synchronized List<Relay> cutNearEnds() throws IOException {
        List<Relay> broken = List.copyOf(relays);
        relays.clear();
        for (Relay relay : broken) {
            relay.cut = true;
            relay.near.close();
        }
        notifyAll();
        return broken;
    }

    private static void closeFarEnds(List<Relay> broken) throws IOException {
        for (Relay relay : broken) {
            relay.far.close();
        }
    }

    private synchronized void awaitThaw() throws InterruptedException {
        while (frozen) {
            wait();
        }
    }

    private void accept() {
        try {
            while (true) {
                Relay relay = new Relay(server.accept());
                synchronized (this) {
                    relays.add(relay);
                }
                Threads.start("tripwire", relay::run);
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    /** Waits while it is frozen, and returns false if the connection has been cut. */
    private synchronized boolean awaitFlow(Relay relay) throws InterruptedException {
        while (frozen && !relay.cut) {
            wait();
        }
        return !relay.cut;
    }

    /** Counts the bytes, and returns false if they are never to arrive. */
    private synchronized boolean pass(Relay relay, boolean outward, int count) throws InterruptedException {
        if (!awaitFlow(relay)) {
            return false;
        }
        boolean turned = relay.lastWasOutward != outward;
        relay.lastWasOutward = outward;
        if (point == null) {
            return true;
        }
        bytes += outward == point.outward() ? count : 0;
        turns += turned && bytes >= point.bytes() ? 1 : 0;
        if ((bytes >= point.bytes() && turns >= point.turns()) || bytes >= point.latestByte()) {
            frozen = true;
            tripped.complete(null);
            return point.delivers() || awaitFlow(relay);
        }
        return true;
    }

    private final class Relay {
        final Socket near;
        final Socket far = new Socket();
        volatile boolean cut;
        boolean lastWasOutward;

        Relay(Socket near) {
            this.near = near;
        }

        void run() {
            try {
                if (awaitFlow(this)) {
                    far.connect(new InetSocketAddress(LOOPBACK, farPort));
                    Threads.start("tripwire", () -> pump(far, near));
                }
            } catch (IOException | InterruptedException down) {
                // The pump fails at once, and closes the near end.
            }
            pump(near, far);
        }

        private void pump(Socket from, Socket to) {
            byte[] chunk = new byte[32 * 1024];
            try {
                OutputStream out = to.getOutputStream();
                to.setTcpNoDelay(true);
                for (int count = from.getInputStream().read(chunk);
                        count > 0 && pass(this, from.equals(near), count);
                        count = from.getInputStream().read(chunk)) {
                    out.write(chunk, 0, count);
                }
            } catch (IOException | InterruptedException closed) {
                // One end has gone.
            }
            try {
                // A frozen link does not carry that news either.
                if (awaitFlow(this)) {
                    from.close();
                    to.close();
                }
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}

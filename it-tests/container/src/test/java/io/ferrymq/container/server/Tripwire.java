package io.ferrymq.container.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Passes a server's connections on to PostgreSQL, and can stop a transaction for good at one step of its commit. So a
 * test can kill the server just there, and the transaction has no resource that a real one would not have. Thread-safe.
 */
public final class Tripwire {
    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final Map<String, Trap> traps = new ConcurrentHashMap<>();

    /** How far the database has got. */
    public enum Step {
        /** It has prepared, and the server never hears so. */
        PREPARED("PREPARE TRANSACTION", true),
        /** The server has decided to commit, and the database never hears so. */
        DECIDED("COMMIT PREPARED", false),
        /** It has committed, and the server never hears so. */
        COMMITTED("COMMIT PREPARED", true);

        private final String statement;
        private final boolean executed;

        Step(String statement, boolean executed) {
            this.statement = statement;
            this.executed = executed;
        }
    }

    private record Trap(Step step, CompletableFuture<Void> sprung) {}

    Tripwire(int databasePort) throws IOException {
        inBackground(() -> {
            while (true) {
                new Connection(listener.accept(), new Socket(listener.getInetAddress(), databasePort)).start();
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Stops the next transaction that writes the text. */
    public CompletableFuture<Void> stopAt(Step step, String text) {
        Trap trap = new Trap(step, new CompletableFuture<>());
        traps.put(text, trap);
        return trap.sprung();
    }

    private static void inBackground(Transfer transfer) {
        Thread thread = new Thread(() -> {
            try {
                transfer.run();
            } catch (IOException e) {
                // One side has hung up.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private interface Transfer {
        void run() throws IOException;
    }

    /** The driver waits for each reply, and its requests are small enough to arrive in one piece. */
    private final class Connection {
        private final Socket server;
        private final Socket database;
        private volatile Trap trap;
        private volatile boolean stopped;

        Connection(Socket server, Socket database) {
            this.server = server;
            this.database = database;
        }

        void start() {
            inBackground(() -> copy(server, database, this::passesRequest));
            inBackground(() -> copy(database, server, reply -> passesReply()));
        }

        private boolean passesRequest(String request) {
            traps.keySet().stream().filter(request::contains).findAny().ifPresent(text -> trap = traps.remove(text));
            if (trap == null || !request.contains(trap.step().statement)) {
                return true;
            }
            stopped = true;
            if (!trap.step().executed) {
                trap.sprung().complete(null);
            }
            return trap.step().executed;
        }

        private boolean passesReply() {
            if (stopped) {
                trap.sprung().complete(null);
            }
            return !stopped;
        }

        private void copy(Socket from, Socket to, Predicate<String> passes) throws IOException {
            try (from;
                    to) {
                to.setTcpNoDelay(true);
                byte[] buffer = new byte[65_536];
                for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
                    if (passes.test(new String(buffer, 0, length, ISO_8859_1))) {
                        to.getOutputStream().write(buffer, 0, length);
                    }
                }
            }
        }
    }
}

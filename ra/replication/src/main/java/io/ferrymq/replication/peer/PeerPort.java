package io.ferrymq.replication.peer;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.server.port.Logins;
import io.ferrymq.server.port.PortSettings;
import io.ferrymq.server.port.Strangers;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** Answers other nodes' calls. There are few, and each waits for a disk, so a connection has a thread that owns it. */
public final class PeerPort implements Closeable {
    private static final Logger LOG = System.getLogger(PeerPort.class.getName());

    /** Nodes call each other every second, so a connection that is silent for this long has been given up. */
    private static final int MOST_IDLE_MILLIS = 60_000;

    /** Carries out the calls of nodes that have logged in. An exception's message goes to the caller. */
    public interface Handler {
        ByteString answer(Call call, String member, ByteString payload) throws IOException;
    }

    private final PortSettings settings;
    private final Logins logins;

    private final ServerSocket port;
    private final Strangers strangers = new Strangers();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final DaemonThreads threads = new DaemonThreads("ferry-peer-port");
    private final ScheduledExecutorService timer = threads.newTimer(1);

    /** Binds the port, but answers nobody until it is started. */
    public PeerPort(PortSettings settings, Logins logins) {
        this.settings = settings;
        this.logins = logins;

        try {
            port = new ServerSocket(
                    settings.address().getPort(), 0, settings.address().getAddress());
        } catch (IOException e) {
            throw new SettingException("Cannot listen on " + settings.given() + ", this node's address in "
                    + settings.name() + " (" + e.getMessage() + "). It must be a free port of this machine.");
        }
    }

    public void start(Handler handler) {
        threads.newThread(() -> acceptAll(handler)).start();
    }

    @Override
    public void close() throws IOException {
        port.close();
        sockets.forEach(PeerLine::cut);
        timer.shutdown();
        threads.join();
    }

    private void acceptAll(Handler handler) {
        while (!port.isClosed()) {
            try {
                Socket socket = port.accept();
                if (strangers.admit(socket.getInetAddress())) {
                    sockets.add(socket);
                    threads.newThread(() -> serve(socket, handler)).start();
                } else {
                    socket.close();
                }
            } catch (IOException e) {
                // Either the port has been closed, or the process is out of descriptors for now.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            }
        }
    }

    private void serve(Socket socket, Handler handler) {
        try (socket) {
            PeerLine line = admit(socket);
            socket.setSoTimeout(MOST_IDLE_MILLIS);
            while (!port.isClosed()) {
                answer(line, line.read(PeerLine.MOST_BYTES), handler);
            }
        } catch (IOException e) {
            LOG.log(Level.DEBUG, () -> "The connection from " + socket.getRemoteSocketAddress() + " has ended", e);
        } finally {
            sockets.remove(socket);
        }
    }

    private PeerLine admit(Socket socket) throws IOException {
        Future<?> deadline =
                timer.schedule(() -> PeerLine.cut(socket), Call.LOG_IN.patience.toMillis(), TimeUnit.MILLISECONDS);
        try {
            PeerLine line = new PeerLine(secured(socket));
            try {
                logIn(socket.getInetAddress(), line.read(PeerLine.MOST_BYTES_OF_A_STRANGER));
            } catch (ProtocolException | BrokerException e) {
                refuse(line, e);
                throw new IOException(e);
            }
            line.write(PeerLine.ANSWER, "", ByteString.EMPTY);
            return line;
        } finally {
            deadline.cancel(false);
            strangers.left(socket.getInetAddress());
        }
    }

    private Socket secured(Socket socket) throws IOException {
        SSLContext tls = settings.tls();
        if (tls == null) {
            return socket;
        }
        SSLSocket secure = (SSLSocket) tls.getSocketFactory().createSocket(socket, null, true);
        secure.setNeedClientAuth(settings.needsClientCertificates());
        return secure;
    }

    private void logIn(InetAddress address, PeerLine.Frame first) throws IOException, BrokerException {
        DataInputStream in = Payloads.open(first.payload());
        if (first.code() != Call.LOG_IN.code || in.readLong() != PeerLine.GREETING) {
            throw new ProtocolException("this port is for nodes that speak version 1 of their protocol");
        }
        try {
            logins.check(address, new Credentials(in.readUTF(), in.readUTF()), () -> !port.isClosed())
                    .join()
                    .check(Right.ADMINISTER, Permissions.WHOLE_BROKER);
        } catch (CompletionException e) {
            throw e.getCause() instanceof BrokerException refusal
                    ? refusal
                    : new BrokerException(BrokerException.Reason.UNAVAILABLE, "The log-in failed: " + e, e);
        }
    }

    private static void answer(PeerLine line, PeerLine.Frame call, Handler handler) throws IOException {
        ByteString answer;
        try {
            answer = handler.answer(Call.withCode(call.code()), call.member(), call.payload());
        } catch (IOException | RuntimeException e) {
            LOG.log(Level.DEBUG, "Refusing another node's call", e);
            refuse(line, e);
            return;
        }
        line.write(PeerLine.ANSWER, "", answer);
    }

    private static void refuse(PeerLine line, Exception cause) throws IOException {
        line.write(PeerLine.REFUSAL, "", ByteString.copyFromUtf8(String.valueOf(cause.getMessage())));
    }
}

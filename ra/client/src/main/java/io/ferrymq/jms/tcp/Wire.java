package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.wire.Command;
import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.protocol.wire.Reassembler;
import io.ferrymq.protocol.wire.Request;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One socket, as events that come in and requests that go out. One thread reads at a time; any thread may write. */
final class Wire {
    private static final int READ_BUFFER_BYTES = 32 * 1024;
    /** A welcome lists the requests in doubt, of which there may be many. */
    private static final int MAX_WELCOME_BYTES = 16 << 20;

    final Outlet outlet;

    private final Socket raw;
    private final DataInputStream in;
    private final int heartbeatMillis;
    private Reassembler reassembler = new Reassembler(MAX_WELCOME_BYTES);
    private byte[] frame = new byte[1024];

    /** With TLS the two sockets differ; closing the raw one never waits for a writer, as closing the other may. */
    Wire(Socket raw, Socket socket, int heartbeatMillis) throws IOException {
        this.raw = raw;
        this.heartbeatMillis = heartbeatMillis;
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream(), READ_BUFFER_BYTES));
        outlet = new Outlet(socket.getOutputStream(), this::close, heartbeatMillis);
    }

    static void closeQuietly(@Nullable Socket socket) {
        try {
            if (socket != null) {
                socket.close();
            }
        } catch (IOException e) {
            // It is closed all the same.
        }
    }

    Event exchangeGreetings(Request hello) throws IOException {
        outlet.post(hello);
        outlet.flush();
        Event answer = read();
        raw.setSoTimeout(heartbeatMillis * Command.Hello.MISSED_HEARTBEATS);
        // The broker is trusted from here on, and sends only what the client has asked for.
        reassembler = new Reassembler(Long.MAX_VALUE);
        return answer;
    }

    /** Throws {@link SocketTimeoutException} if the broker has missed its heartbeats. */
    Event read() throws IOException {
        while (true) {
            int length = Framing.checkLength(in.readInt(), Framing.MAX_FRAME_BYTES);
            if (length > frame.length) {
                frame = new byte[Math.max(length, 2 * frame.length)];
            }
            in.readFully(frame, 0, length);
            ByteBuffer body = reassembler.accept(ByteBuffer.wrap(frame, 0, length));
            if (body != null) {
                return Event.decode(body);
            }
        }
    }

    void close() {
        closeQuietly(raw);
        outlet.stop();
    }
}

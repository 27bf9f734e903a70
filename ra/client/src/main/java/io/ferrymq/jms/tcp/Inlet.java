package io.ferrymq.jms.tcp;

import io.ferrymq.protocol.wire.Event;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.protocol.wire.ProtocolException;
import io.ferrymq.protocol.wire.Reassembler;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The reading half of a {@link Wire}. A read that times out loses nothing. One thread reads at a time. */
final class Inlet {
    private static final int INITIAL_BUFFER_BYTES = 8 * 1024;
    private static final int MOST_BUFFER_BYTES = 2 * (Framing.LENGTH_BYTES + Framing.MAX_FRAME_BYTES);

    /** A welcome lists the requests in doubt, of which there may be many. */
    private static final int MAX_WELCOME_BYTES = 16 << 20;

    private final Socket socket;
    private final InputStream in;
    private Reassembler reassembler = new Reassembler(MAX_WELCOME_BYTES);

    /** What has been read and not yet decoded lies between its position and its limit. */
    private ByteBuffer arrived = ByteBuffer.allocate(INITIAL_BUFFER_BYTES).flip();

    Inlet(Socket socket) throws IOException {
        this.socket = socket;
        in = socket.getInputStream();
    }

    /** From now on the broker sends only what the client has asked for, of whatever size. */
    void trustBroker() {
        reassembler = Reassembler.trusting();
    }

    /** Waits for the next event, and throws {@link SocketTimeoutException} after that long a silence. */
    Event read(int timeoutMillis) throws IOException {
        Event event;
        while ((event = poll()) == null) {
            fill(timeoutMillis);
        }
        return event;
    }

    /** Returns the next event if all of it has been read from the socket. */
    @Nullable
    Event poll() throws ProtocolException {
        while (arrived.remaining() >= Framing.LENGTH_BYTES) {
            int length = Framing.checkLength(arrived.getInt(arrived.position()), Framing.MAX_FRAME_BYTES);
            int start = arrived.position() + Framing.LENGTH_BYTES;
            if (arrived.limit() - start < length) {
                break;
            }
            arrived.position(start + length);
            ByteBuffer body = reassembler.accept(arrived.slice(start, length));
            if (body != null) {
                return Event.decode(body);
            }
        }
        return null;
    }

    /** Reads from the socket once, and throws {@link SocketTimeoutException} if nothing comes in that time. */
    void fill(int timeoutMillis) throws IOException {
        boolean wasFull = arrived.limit() == arrived.capacity();
        if (wasFull && arrived.capacity() < MOST_BUFFER_BYTES) {
            arrived = ByteBuffer.allocate(Math.min(4 * arrived.capacity(), MOST_BUFFER_BYTES))
                    .put(arrived)
                    .flip();
        } else if (arrived.position() > 0) {
            arrived.compact().flip();
        }
        socket.setSoTimeout(timeoutMillis);
        int count =
                in.read(arrived.array(), arrived.arrayOffset() + arrived.limit(), arrived.capacity() - arrived.limit());
        if (count < 0) {
            throw new EOFException();
        }
        arrived.limit(arrived.limit() + count);
    }
}

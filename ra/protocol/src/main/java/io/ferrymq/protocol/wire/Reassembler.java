package io.ferrymq.protocol.wire;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts fragments together. Memory follows the bytes that have really arrived, never a length that was only declared.
 * Owned by the thread that reads its connection.
 */
public final class Reassembler {
    private static final int GROWTH = 8;

    private static final class Stream {
        final int length;
        ByteBuffer bytes = ByteBuffer.allocate(0);

        Stream(int length) {
            this.length = length;
        }
    }

    private final Map<Integer, Stream> streams = new HashMap<>();
    private long bytesAllowed;

    /** The limit is on the sum of the lengths of all that is incomplete. */
    public Reassembler(long mostBytes) {
        bytesAllowed = mostBytes;
    }

    /** Returns the command or event that this frame is or completes, or null if more must come. */
    public @Nullable ByteBuffer accept(ByteBuffer frame) throws ProtocolException {
        if (frame.get(frame.position()) != Framing.FRAGMENT) {
            return frame;
        }
        if (frame.remaining() <= Framing.FRAGMENT_HEADER_BYTES) {
            throw new ProtocolException("an empty fragment");
        }
        int id = frame.position(frame.position() + 1).getInt();
        Stream stream = stream(id, frame.getInt());
        append(stream, frame);
        if (stream.bytes.position() < stream.length) {
            return null;
        }
        streams.remove(id);
        bytesAllowed += stream.length;
        return stream.bytes.flip();
    }

    private Stream stream(int id, int length) throws ProtocolException {
        Stream stream = streams.get(id);
        if (stream == null) {
            if (length <= Framing.MAX_FRAME_BYTES || length > bytesAllowed) {
                throw new ProtocolException(
                        "a fragment of " + length + " bytes in all, where " + bytesAllowed + " more may be");
            }
            stream = new Stream(length);
            streams.put(id, stream);
            bytesAllowed -= length;
        }
        return stream;
    }

    private static void append(Stream stream, ByteBuffer bytes) throws ProtocolException {
        long needed = (long) stream.bytes.position() + bytes.remaining();
        if (needed > stream.length) {
            throw new ProtocolException("more fragments than it announced");
        }
        if (needed > stream.bytes.capacity()) {
            stream.bytes = ByteBuffer.allocate((int) Math.min(GROWTH * needed, stream.length))
                    .put(stream.bytes.flip());
        }
        stream.bytes.put(bytes);
    }
}

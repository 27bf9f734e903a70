package io.ferrymq.protocol.wire;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts fragments together. Memory follows the bytes that have really arrived, never a length that was only declared.
 * Owned by the thread that reads its connection.
 */
public final class Reassembler {
    private static final class Stream {
        final int length;
        final List<byte[]> pieces = new ArrayList<>();
        int arrived;

        Stream(int length) {
            this.length = length;
        }
    }

    private final Map<Integer, Stream> streams = new HashMap<>();
    private long bytesAllowed;
    private long bytesHeld;

    /** The limit is on the sum of the lengths of all that is incomplete. */
    public Reassembler(long mostBytes) {
        bytesAllowed = mostBytes;
    }

    /**
     * Returns the command or event that this frame is or completes, or null if more must come. One that came in fragments
     * is longer than any frame, and has an array of its own, which its messages may share.
     */
    public @Nullable ByteBuffer accept(ByteBuffer frame) throws ProtocolException {
        if (!Framing.isFragment(frame.get(frame.position()))) {
            return frame;
        }
        if (frame.remaining() <= Framing.FRAGMENT_HEADER_BYTES) {
            throw new ProtocolException("an empty fragment");
        }
        int id = frame.position(frame.position() + 1).getInt();
        Stream stream = stream(id, frame.getInt());
        int missing = stream.length - stream.arrived;
        if (frame.remaining() != Math.min(missing, Framing.FRAGMENT_BYTES)) {
            throw new ProtocolException(
                    "a fragment of " + frame.remaining() + " bytes, where " + missing + " were missing");
        }
        if (frame.remaining() < missing) {
            keep(stream, frame);
            return null;
        }
        streams.remove(id);
        bytesAllowed += stream.length;
        bytesHeld -= stream.arrived;
        ByteBuffer whole = ByteBuffer.allocate(stream.length);
        stream.pieces.forEach(whole::put);
        return whole.put(frame).flip();
    }

    /** Returns the size of the fragments that have arrived, of all that is incomplete. */
    public long bytesHeld() {
        return bytesHeld;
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

    private void keep(Stream stream, ByteBuffer frame) {
        int start = frame.arrayOffset() + frame.position();
        byte[] piece = Arrays.copyOfRange(frame.array(), start, start + frame.remaining());
        stream.pieces.add(piece);
        stream.arrived += piece.length;
        bytesHeld += piece.length;
    }
}

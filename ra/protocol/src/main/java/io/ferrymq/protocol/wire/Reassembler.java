package io.ferrymq.protocol.wire;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts fragments together. Unless it trusts its sender, memory follows the bytes that have really arrived, never a length
 * that was only declared. Owned by the thread that reads its connection.
 */
public final class Reassembler {
    private final class Stream {
        final int length;
        int arrived;

        /** The fragments that came before the whole was allocated. */
        private final List<byte[]> pieces = new ArrayList<>();

        private @Nullable ByteBuffer whole;

        Stream(int length) {
            this.length = length;
        }

        void add(ByteBuffer fragment) {
            arrived += fragment.remaining();
            if (trusting || arrived == length) {
                whole().put(fragment);
            } else {
                byte[] piece = new byte[fragment.remaining()];
                fragment.get(piece);
                pieces.add(piece);
            }
        }

        ByteBuffer whole() {
            if (whole == null) {
                whole = ByteBuffer.allocate(length);
                pieces.forEach(whole::put);
            }
            return whole;
        }
    }

    private final Map<Integer, Stream> streams = new HashMap<>();
    private final boolean trusting;
    private long bytesAllowed;
    private long bytesHeld;

    /** The limit is on the sum of the lengths of all that is incomplete. */
    public Reassembler(long mostBytes) {
        this(mostBytes, false);
    }

    private Reassembler(long mostBytes, boolean trusting) {
        this.trusting = trusting;
        bytesAllowed = mostBytes;
    }

    /** Returns one that has no limit and believes a declared length, which spares each byte a copy. */
    public static Reassembler trusting() {
        return new Reassembler(Long.MAX_VALUE, true);
    }

    /**
     * Returns the command or event that this frame is or completes, or null if more must come. A fragment is copied, so
     * its buffer may be used again. What came in fragments is longer than any frame, and has an array of its own, which its
     * messages may share.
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
        bytesHeld += frame.remaining();
        stream.add(frame);
        if (stream.arrived < stream.length) {
            return null;
        }
        streams.remove(id);
        bytesAllowed += stream.length;
        bytesHeld -= stream.length;
        return stream.whole().flip();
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
}

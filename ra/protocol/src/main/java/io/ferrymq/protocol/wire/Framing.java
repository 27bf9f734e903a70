package io.ferrymq.protocol.wire;

import io.ferrymq.protocol.link.SizeLimit;
import java.nio.ByteBuffer;

/**
 * The frames that carry commands and events. One that is too large for a frame goes in fragments, between which the
 * connection's other sessions get their turn.
 *
 * <pre>
 * frame     | length of the rest: 4 | a whole command or event, or a fragment |
 * fragment  | 0 | stream: 4 | length of the whole: 4 | its next bytes |
 * </pre>
 */
public final class Framing {
    public static final int DEFAULT_PORT = 7262;
    public static final int LENGTH_BYTES = 4;
    public static final int MAX_FRAME_BYTES = 128 * 1024;
    /** Before it has logged in, a connection can make the broker hold no more than this. */
    public static final int MAX_HELLO_BYTES = 4096;

    private static final byte FRAGMENT = 0;
    static final int FRAGMENT_HEADER_BYTES = 9;
    /**
     * What every fragment but the last carries. With its header it stays below the 128 KiB that a JDK socket takes in one
     * call, and below two of loopback's packets, since a few bytes more would cost a call and a packet of their own.
     */
    static final int FRAGMENT_BYTES = 127 * 1024;

    /** Room beside the largest message, for the receipts of a large transaction. */
    private static final int COMMAND_MARGIN_BYTES = 32 << 20;

    private Framing() {}

    /** Returns the size of the largest command, which also bounds the sum of those that are in fragments at once. */
    public static int maxCommandBytes(SizeLimit limit) {
        return limit.maxMessageBytes() + COMMAND_MARGIN_BYTES;
    }

    public static boolean isFragment(byte first) {
        return first == FRAGMENT;
    }

    public static int checkLength(int length, int most) throws ProtocolException {
        if (length < 1 || length > most) {
            throw new ProtocolException(
                    "a frame of " + Integer.toUnsignedString(length) + " bytes, where at most " + most + " may be");
        }
        return length;
    }

    static byte[] header(int length) {
        return ByteBuffer.allocate(LENGTH_BYTES).putInt(length).array();
    }

    static byte[] fragmentHeader(int stream, int wholeLength, int length) {
        return ByteBuffer.allocate(LENGTH_BYTES + FRAGMENT_HEADER_BYTES)
                .putInt(FRAGMENT_HEADER_BYTES + length)
                .put(FRAGMENT)
                .putInt(stream)
                .putInt(wholeLength)
                .array();
    }
}

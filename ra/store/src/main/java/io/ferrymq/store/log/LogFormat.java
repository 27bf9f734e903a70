package io.ferrymq.store.log;

import io.ferrymq.store.Change;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * How a segment is laid out. Numbers are big-endian, and checksums are CRC32C.
 *
 * <pre>
 * segment   | batch | batch | ... | end mark | zeros, or what is left of an older segment |
 * batch     | position: 8 | length of changes: 4 | header checksum: 4 | changes | padding | checksum: 4 |
 * put       | 1 | key: 8 | head length: 4 | body length: 4 | head | body | checksum of head and body: 4 |
 * remove    | 0 | key: 8 |
 * end mark  | position, inverted: 8 |
 * </pre>
 *
 * A batch is written only after the one before it is durable, so a sound header proves that everything before it was
 * synced. The header holds its own position, which no leftover of a recycled file can; and its checksum is salted, so
 * that no stored body can pose as one. Each write ends with an end mark, which the next write replaces.
 */
final class LogFormat {
    static final int VERSION = 1;

    static final byte REMOVE = 0;
    static final byte PUT = 1;

    static final int ALIGNMENT = 8;
    static final int HEADER_BYTES = 16;
    static final int CHECKSUM_BYTES = 4;
    static final int END_MARK_BYTES = 8;
    static final int REMOVE_BYTES = 9;
    static final int PUT_PREFIX_BYTES = 17;

    private LogFormat() {}

    static int sizeOf(Change change) {
        return change.isPut() ? sizeOfPut(change.head().length, change.body().length) : REMOVE_BYTES;
    }

    static int sizeOfPut(int headLength, int bodyLength) {
        return PUT_PREFIX_BYTES + headLength + bodyLength + CHECKSUM_BYTES;
    }

    /** Returns the size of a whole batch whose changes have this length. */
    static long sizeOfBatch(long changesLength) {
        return (HEADER_BYTES + changesLength + CHECKSUM_BYTES + ALIGNMENT - 1) & -ALIGNMENT;
    }

    static long endMark(long position) {
        return ~position;
    }

    static int headerChecksum(long salt, long position, int changesLength) {
        return checksum(ByteBuffer.allocate(20)
                .putLong(salt)
                .putLong(position)
                .putInt(changesLength)
                .flip());
    }

    static int putChecksum(Change put) {
        CRC32C crc = new CRC32C();
        crc.update(put.head());
        crc.update(put.body());
        return (int) crc.getValue();
    }

    /** Decodes a put that should fill the buffer, or returns null if it is not sound. */
    static @Nullable Change readPut(ByteBuffer in) {
        byte tag = in.get();
        long key = in.getLong();
        int headLength = in.getInt();
        int bodyLength = in.getInt();
        if (tag != PUT || headLength < 0 || bodyLength < 0 || sizeOfPut(headLength, bodyLength) != in.limit()) {
            return null;
        }
        Change put = Change.put(key, new byte[headLength], new byte[bodyLength]);
        return in.get(put.head()).get(put.body()).getInt() == putChecksum(put) ? put : null;
    }

    /** Tells whether the buffer ends with the checksum of all that comes before it. */
    static boolean endsWithChecksum(ByteBuffer bytes) {
        int end = bytes.limit() - CHECKSUM_BYTES;
        return end >= 0 && bytes.getInt(end) == checksum(bytes.slice(0, end));
    }

    /** Appends the checksum of what the buffer holds, and flips it for writing. */
    static ByteBuffer finishWithChecksum(ByteBuffer bytes) {
        return bytes.putInt(checksum(bytes.slice(0, bytes.position()))).flip();
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}

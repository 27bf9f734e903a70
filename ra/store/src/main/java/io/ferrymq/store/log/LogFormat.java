package io.ferrymq.store.log;

import io.ferrymq.store.Change;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * How a segment is laid out. Numbers are big-endian, and checksums are CRC32C.
 *
 * <pre>
 * segment   | batch | batch | ... | end mark or close mark | zeros, or what is left of an older segment |
 * batch     | position: 8 | length of changes: 4 | header checksum: 4 | changes | padding | checksum: 4 |
 * put       | 1 | key: 8 | head length: 4 | body length: 4 | head | body | put checksum: 4 |
 * remove    | 0 | key: 8 |
 * end mark  | position, inverted: 8 |
 * close mark | position plus one, inverted: 8 |
 * </pre>
 *
 * A batch is written only after the one before it is durable, so a sound header proves that everything before it was
 * synced. The checksums of a header and of a put cover its position, which no leftover of a recycled file can match; and
 * they are salted, so that neither a stored body nor another store's file can pose as one. Each write ends with an end
 * mark, which the next write replaces. A close mark replaces the last, so that an older copy of a segment is noticed.
 */
final class LogFormat {
    static final int VERSION = 2;

    static final byte REMOVE = 0;
    static final byte PUT = 1;

    static final int ALIGNMENT = 8;
    static final int HEADER_BYTES = 16;
    static final int CHECKSUM_BYTES = 4;
    static final int END_MARK_BYTES = 8;
    static final int REMOVE_BYTES = 9;
    static final int PUT_PREFIX_BYTES = 17;

    static final int KEY_AT = 1;
    static final int HEAD_LENGTH_AT = 9;
    private static final int BODY_LENGTH_AT = 13;

    static final int NO_SALT = 0;
    static final int MALFORMED = -1;

    private LogFormat() {}

    static int sizeOf(Change change) {
        return change.isPut() ? sizeOfPut(change.head().length, change.bodyLength()) : REMOVE_BYTES;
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

    static long closeMark(long position) {
        return ~(position + 1);
    }

    static int headerChecksum(int salt, long position, int changesLength) {
        return salt
                ^ checksum(ByteBuffer.allocate(12)
                        .putLong(position)
                        .putInt(changesLength)
                        .flip());
    }

    static int putChecksum(int salt, long position, Change put) {
        CRC32C content = new CRC32C();
        content.update(put.head());
        for (ByteBuffer piece : put.bodyPieces()) {
            content.update(piece.duplicate());
        }
        int place = checksum(
                ByteBuffer.allocate(16).putLong(position).putLong(put.key()).flip());
        return salt ^ place ^ (int) content.getValue();
    }

    /**
     * Returns the size that the change at this index declares, or {@link #MALFORMED}.
     *
     * @param room how many bytes it may take, of which the buffer need hold no more than a put's prefix
     */
    static int sizeOfChangeAt(ByteBuffer bytes, int at, int room) {
        if (room >= REMOVE_BYTES && bytes.get(at) == REMOVE) {
            return REMOVE_BYTES;
        }
        if (room < PUT_PREFIX_BYTES || bytes.get(at) != PUT) {
            return MALFORMED;
        }
        long size = sizeOfPut(0, 0)
                + Integer.toUnsignedLong(bytes.getInt(at + HEAD_LENGTH_AT))
                + Integer.toUnsignedLong(bytes.getInt(at + BODY_LENGTH_AT));
        return size <= room ? (int) size : MALFORMED;
    }

    /** Decodes a put that should fill the buffer, or returns null if it is not sound. */
    static @Nullable Change readPut(ByteBuffer in, int salt, long position) {
        Change put = readPutUnchecked(in);
        return put != null && storedChecksum(in) == putChecksum(salt, position, put) ? put : null;
    }

    /** Decodes a put whatever its checksum, or returns null if it does not fill the buffer. */
    static @Nullable Change readPutUnchecked(ByteBuffer in) {
        if (sizeOfChangeAt(in, 0, in.limit()) != in.limit() || in.get(0) != PUT) {
            return null;
        }
        byte[] head = new byte[in.getInt(HEAD_LENGTH_AT)];
        byte[] body = new byte[in.getInt(BODY_LENGTH_AT)];
        in.get(PUT_PREFIX_BYTES, head).get(PUT_PREFIX_BYTES + head.length, body);
        return Change.put(in.getLong(KEY_AT), head, body);
    }

    /** Tells whether the buffer ends with the checksum of all that comes before it. */
    static boolean endsWithChecksum(ByteBuffer bytes) {
        return endsWithChecksum(bytes, NO_SALT);
    }

    static boolean endsWithChecksum(ByteBuffer bytes, int salt) {
        int end = bytes.limit() - CHECKSUM_BYTES;
        return end >= 0 && storedChecksum(bytes) == (salt ^ checksum(bytes.slice(0, end)));
    }

    /** Returns the checksum that the buffer ends with. */
    static int storedChecksum(ByteBuffer bytes) {
        return bytes.getInt(bytes.limit() - CHECKSUM_BYTES);
    }

    /** Appends the checksum of what the buffer holds, and flips it for writing. */
    static ByteBuffer finishWithChecksum(ByteBuffer bytes) {
        return finishWithChecksum(bytes, NO_SALT);
    }

    static ByteBuffer finishWithChecksum(ByteBuffer bytes, int salt) {
        return bytes.putInt(salt ^ checksum(bytes.slice(0, bytes.position()))).flip();
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}

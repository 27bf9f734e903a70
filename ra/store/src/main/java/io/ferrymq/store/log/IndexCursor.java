package io.ferrymq.store.log;

import java.nio.ByteBuffer;

/**
 * Steps through the changes of a {@link SegmentIndex}, in order. It reads numbers from the array itself, because a
 * restart is over before the compiler has made a buffer's methods quick. Owned by the thread that made it.
 */
final class IndexCursor {
    static final int PUT_BYTES = 21;

    private static final int OFFSET_AT = 9;
    private static final int SIZE_AT = 13;
    private static final int HEAD_LENGTH_AT = 17;

    private final byte[] bytes;
    private final int end;
    private final long segmentEnd;
    private final ByteBuffer head;
    private int at;
    private int next;

    IndexCursor(byte[] bytes, int from, int to, long segmentEnd) {
        this.bytes = bytes;
        this.segmentEnd = segmentEnd;
        next = from;
        end = to;
        head = ByteBuffer.wrap(bytes);
    }

    /** Moves to the next change, if there is one. The changes must be well formed. */
    boolean advance() {
        at = next;
        if (at == end) {
            return false;
        }
        next += isPut() ? PUT_BYTES + intAt(HEAD_LENGTH_AT) : LogFormat.REMOVE_BYTES;
        return true;
    }

    /** Goes through all the changes, and tells whether they are well formed. */
    boolean checkAll() {
        for (at = next; at < end; ) {
            int length = checkedLength();
            if (length == LogFormat.MALFORMED) {
                return false;
            }
            at += length;
        }
        return at == end;
    }

    boolean isPut() {
        return bytes[at] == LogFormat.PUT;
    }

    long key() {
        long high = intAt(LogFormat.KEY_AT);
        return (high << Integer.SIZE) | Integer.toUnsignedLong(intAt(LogFormat.KEY_AT + Integer.BYTES));
    }

    /** Returns where the put is in the log. */
    long position() {
        return Position.of(Position.segment(segmentEnd), intAt(OFFSET_AT));
    }

    /** Returns the put's size in the log. */
    int size() {
        return intAt(SIZE_AT);
    }

    boolean isBodiless() {
        return size() == LogFormat.sizeOfPut(next - at - PUT_BYTES, 0);
    }

    /** Returns the put's head, which is valid until the next call. */
    ByteBuffer head() {
        return head.limit(next).position(at + PUT_BYTES);
    }

    private int checkedLength() {
        if (bytes[at] == LogFormat.REMOVE) {
            return LogFormat.REMOVE_BYTES;
        }
        if (!isPut() || end - at < PUT_BYTES) {
            return LogFormat.MALFORMED;
        }
        int offset = intAt(OFFSET_AT);
        int size = size();
        int headLength = intAt(HEAD_LENGTH_AT);
        boolean fits = headLength >= 0
                && headLength <= end - at - PUT_BYTES
                && offset >= 0
                && size >= LogFormat.sizeOfPut(headLength, 0)
                && (long) offset + size <= Position.offset(segmentEnd);
        return fits ? PUT_BYTES + headLength : LogFormat.MALFORMED;
    }

    private int intAt(int field) {
        int i = at + field;
        return bytes[i] << 24 | (bytes[i + 1] & 0xFF) << 16 | (bytes[i + 2] & 0xFF) << 8 | (bytes[i + 3] & 0xFF);
    }
}

package io.ferrymq.store.log;

import io.ferrymq.store.Change;
import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes the parts of the {@link LogFormat} in a segment's file, through a window that moves forward cheaply. A
 * buffer that it returns is valid until the next call. Owned by the thread that made it.
 */
final class SegmentReader {
    private static final int WINDOW_BYTES = 1 << 20;
    /** Leaves room to add a header's length to any offset. */
    private static final int MOST_FILE_BYTES = Integer.MAX_VALUE - 1024;

    private static final int CHANGES_LENGTH_AT = 8;
    private static final int HEADER_CHECKSUM_AT = 12;

    private final DiskFile file;
    private final int segment;
    private final int salt;
    private final int size;
    private ByteBuffer window = ByteBuffer.allocate(0);
    private int windowOffset;

    SegmentReader(DiskFile file, int segment, int salt) throws IOException {
        this.file = file;
        this.segment = segment;
        this.salt = salt;
        size = (int) Math.min(file.size(), MOST_FILE_BYTES);
    }

    /** Returns the changes of a batch that has a sound header. */
    static ByteBuffer changesOf(ByteBuffer batch) {
        return batch.slice(LogFormat.HEADER_BYTES, batch.getInt(CHANGES_LENGTH_AT));
    }

    /** Tells whether a batch that has a sound header is as it was written. */
    static boolean isSound(ByteBuffer batch) {
        return LogFormat.endsWithChecksum(batch) && isWellFormed(changesOf(batch));
    }

    static boolean isWellFormed(ByteBuffer changes) {
        for (int at = 0; at < changes.limit(); ) {
            int changeSize = LogFormat.sizeOfChangeAt(changes, at, changes.limit() - at);
            if (changeSize == LogFormat.MALFORMED) {
                return false;
            }
            at += changeSize;
        }
        return true;
    }

    int size() {
        return size;
    }

    long positionOf(int offset) {
        return Position.of(segment, offset);
    }

    /** Returns the batch, which may be damaged, or null if its header is not sound or the file ends within it. */
    @Nullable
    ByteBuffer batchAt(int offset) throws IOException {
        return hasHeader(offset) ? declaredBatchAt(offset) : null;
    }

    /** Returns the first sound header from this offset on, or the file's size. */
    int nextHeader(int from) throws IOException {
        for (int offset = from; offset < size; offset += LogFormat.ALIGNMENT) {
            if (hasHeader(offset)) {
                return offset;
            }
        }
        return size;
    }

    /** A crash may leave a close mark in the last segment, where it is as good as an end mark. */
    boolean hasEndMark(int offset) throws IOException {
        return holds(offset, LogFormat.endMark(positionOf(offset))) || hasCloseMark(offset);
    }

    boolean hasCloseMark(int offset) throws IOException {
        return holds(offset, LogFormat.closeMark(positionOf(offset)));
    }

    /** Tells whether another store wrote the file. No crash can make it seem so. */
    boolean isOfAnotherStore() throws IOException {
        return !hasHeader(0) && saltOfBatchAt(0).isPresent();
    }

    /** Tells whether a batch seems to start here, whichever store wrote it. */
    boolean holdsOwnPosition(int offset) throws IOException {
        return size - offset >= LogFormat.HEADER_BYTES && holds(offset, positionOf(offset));
    }

    /** Returns the salt that a batch was written with, if the batch is whole. */
    OptionalInt saltOfBatchAt(int offset) throws IOException {
        ByteBuffer batch = holdsOwnPosition(offset) ? declaredBatchAt(offset) : null;
        return batch != null && LogFormat.endsWithChecksum(batch)
                ? OptionalInt.of(saltOfHeaderAt(offset))
                : OptionalInt.empty();
    }

    /** Returns the size that a change declares, or {@link LogFormat#MALFORMED} if it would pass the end. */
    int sizeOfChangeAt(int offset, int end) throws IOException {
        int at = load(offset, Math.min(LogFormat.PUT_PREFIX_BYTES, end - offset));
        return LogFormat.sizeOfChangeAt(window, at, end - offset);
    }

    /** Returns null unless a sound put lies exactly there. */
    @Nullable
    Change putAt(int offset, int length) throws IOException {
        return length <= size - offset ? LogFormat.readPut(bytesAt(offset, length), salt, positionOf(offset)) : null;
    }

    ByteBuffer bytesAt(int offset, int length) throws IOException {
        int at = load(offset, length);
        return window.slice(at, length);
    }

    private boolean hasHeader(int offset) throws IOException {
        return holdsOwnPosition(offset) && saltOfHeaderAt(offset) == salt;
    }

    private int saltOfHeaderAt(int offset) throws IOException {
        ByteBuffer header = bytesAt(offset, LogFormat.HEADER_BYTES);
        return header.getInt(HEADER_CHECKSUM_AT)
                ^ LogFormat.headerChecksum(LogFormat.NO_SALT, positionOf(offset), header.getInt(CHANGES_LENGTH_AT));
    }

    private @Nullable ByteBuffer declaredBatchAt(int offset) throws IOException {
        int changesLength = bytesAt(offset, LogFormat.HEADER_BYTES).getInt(CHANGES_LENGTH_AT);
        long length = LogFormat.sizeOfBatch(Integer.toUnsignedLong(changesLength));
        return length <= size - offset ? bytesAt(offset, (int) length) : null;
    }

    private boolean holds(int offset, long value) throws IOException {
        if (size - offset < Long.BYTES) {
            return false;
        }
        int at = load(offset, Long.BYTES);
        return window.getLong(at) == value;
    }

    /** Brings the bytes into the window, and returns where they are in it. */
    private int load(int offset, int length) throws IOException {
        if (offset < windowOffset || offset + length > windowOffset + window.limit()) {
            // The window grows with use, so that one look at a file reads next to nothing.
            int ahead = Math.min(2 * Math.min(window.capacity(), WINDOW_BYTES), WINDOW_BYTES);
            int wanted = Math.min(Math.max(length, ahead), size - offset);
            window = window.capacity() < wanted
                    ? ByteBuffer.allocate(wanted)
                    : window.clear().limit(wanted);
            file.read(window, offset);
            windowOffset = offset;
        }
        return offset - windowOffset;
    }
}

package io.ferrymq.store.log;

import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A segment's changes without their bodies: all that a restart needs to read. It can always be rebuilt from the
 * segment. Owned by the thread that builds or loads it.
 *
 * <pre>
 * file    | position of the segment's end: 8 | put or remove | ... | salted checksum: 4 |
 * put     | 1 | key: 8 | offset: 4 | size: 4 | head length: 4 | head |
 * remove  | 0 | key: 8 |
 * </pre>
 */
final class SegmentIndex {
    private ByteBuffer bytes;

    SegmentIndex(int segment) {
        bytes = ByteBuffer.allocate(4096).putLong(Position.of(segment, 0));
    }

    private SegmentIndex(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    /**
     * Returns null if the file is not a sound index of this segment of this store.
     *
     * @param buffers gives a buffer of the size that it is asked for, which the index keeps
     */
    static @Nullable SegmentIndex read(DiskFile file, int segment, int salt, IntFunction<ByteBuffer> buffers)
            throws IOException {
        long size = file.size();
        if (size < Long.BYTES + LogFormat.CHECKSUM_BYTES || size > Integer.MAX_VALUE) {
            return null;
        }
        ByteBuffer in = buffers.apply((int) size);
        file.read(in, 0);
        in.flip();
        if (!LogFormat.endsWithChecksum(in, salt) || Position.segment(in.getLong(0)) != segment) {
            return null;
        }
        SegmentIndex index = new SegmentIndex(in.position(in.limit() - LogFormat.CHECKSUM_BYTES));
        return Position.offset(index.end()) >= 0 && index.changes().checkAll() ? index : null;
    }

    /** Returns the size of its file. */
    int size() {
        return bytes.position() + LogFormat.CHECKSUM_BYTES;
    }

    /** Does not sync: an index that a power cut tears fails its checksum, and is made again. */
    void writeTo(DiskFile file, int salt) throws IOException {
        file.write(LogFormat.finishWithChecksum(room(LogFormat.CHECKSUM_BYTES).duplicate(), salt), 0);
    }

    /** Returns the position after the last sound batch. */
    long end() {
        return bytes.getLong(0);
    }

    /** Adds a batch whose changes are well formed, and moves the end to after it. */
    void addBatch(ByteBuffer batch, int offset) {
        addChanges(SegmentReader.changesOf(batch), offset + LogFormat.HEADER_BYTES);
        bytes.putLong(0, Position.of(Position.segment(end()), offset + batch.limit()));
    }

    /** Adds well-formed changes that lie at this offset. */
    void addChanges(ByteBuffer changes, int offset) {
        for (int at = 0; at < changes.limit(); ) {
            byte tag = changes.get(at);
            int size = LogFormat.sizeOfChangeAt(changes, at, changes.limit() - at);
            room(IndexCursor.PUT_BYTES).put(tag).putLong(changes.getLong(at + LogFormat.KEY_AT));
            if (tag == LogFormat.PUT) {
                int headLength = changes.getInt(at + LogFormat.HEAD_LENGTH_AT);
                bytes.putInt(offset + at).putInt(size).putInt(headLength);
                room(headLength).put(changes.slice(at + LogFormat.PUT_PREFIX_BYTES, headLength));
            }
            at += size;
        }
    }

    boolean saysTheSameAs(SegmentIndex other) {
        return bytes.duplicate().flip().equals(other.bytes.duplicate().flip());
    }

    IndexCursor changes() {
        int start = bytes.arrayOffset();
        return new IndexCursor(bytes.array(), start + Long.BYTES, start + bytes.position(), end());
    }

    private ByteBuffer room(int length) {
        if (bytes.remaining() < length) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + length).put(bytes.flip());
        }
        return bytes;
    }
}

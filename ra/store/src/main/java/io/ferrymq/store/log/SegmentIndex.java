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
    private static final int PUT_BYTES = 21;

    /** Receives a segment's changes in order. A head is valid only during its call. */
    interface Visitor {
        void put(long key, Location location, ByteBuffer head) throws IOException;

        default void remove(long key) {}
    }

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
        return index.isWellFormed() ? index : null;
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
            room(PUT_BYTES).put(tag).putLong(changes.getLong(at + LogFormat.KEY_AT));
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

    void forEach(Visitor visitor) throws IOException {
        int segment = Position.segment(end());
        ByteBuffer in = bytes.duplicate().flip().position(Long.BYTES);
        ByteBuffer head = in.duplicate();
        while (in.hasRemaining()) {
            byte tag = in.get();
            long key = in.getLong();
            if (tag == LogFormat.REMOVE) {
                visitor.remove(key);
            } else {
                Location location = new Location(Position.of(segment, in.getInt()), in.getInt());
                int headLength = in.getInt();
                visitor.put(
                        key, location, head.limit(in.position() + headLength).position(in.position()));
                in.position(in.position() + headLength);
            }
        }
    }

    private boolean isWellFormed() {
        int end = Position.offset(end());
        int at = Long.BYTES;
        while (at < bytes.position()) {
            if (bytes.get(at) == LogFormat.REMOVE) {
                at += LogFormat.REMOVE_BYTES;
            } else if (bytes.get(at) == LogFormat.PUT && bytes.position() - at >= PUT_BYTES) {
                int offset = bytes.getInt(at + 9);
                int size = bytes.getInt(at + 13);
                int headLength = bytes.getInt(at + 17);
                at += PUT_BYTES;
                boolean headFits = headLength >= 0 && headLength <= bytes.position() - at;
                if (!headFits
                        || offset < 0
                        || size < LogFormat.sizeOfPut(headLength, 0)
                        || (long) offset + size > end) {
                    return false;
                }
                at += headLength;
            } else {
                return false;
            }
        }
        return end >= 0 && at == bytes.position();
    }

    private ByteBuffer room(int length) {
        if (bytes.remaining() < length) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + length).put(bytes.flip());
        }
        return bytes;
    }
}

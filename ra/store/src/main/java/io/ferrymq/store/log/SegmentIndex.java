package io.ferrymq.store.log;

import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A segment's changes without their bodies: all that a restart needs to read. It can always be rebuilt from the
 * segment. Owned by the thread that builds or loads it.
 *
 * <pre>
 * file    | position of the segment's end: 8 | put or remove | ... | checksum: 4 |
 * put     | 1 | key: 8 | offset: 4 | size: 4 | head length: 4 | head |
 * remove  | 0 | key: 8 |
 * </pre>
 */
final class SegmentIndex {
    private static final int PUT_BYTES = 21;

    /** Receives a segment's changes in order. */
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

    /** Returns null if the file is not a sound index of this segment. */
    static @Nullable SegmentIndex read(DiskFile file, int segment) throws IOException {
        ByteBuffer in = file.read(0, Math.toIntExact(file.size()));
        boolean sound = in.limit() >= Long.BYTES + LogFormat.CHECKSUM_BYTES
                && LogFormat.endsWithChecksum(in)
                && Position.segment(in.getLong(0)) == segment;
        return sound ? new SegmentIndex(in.position(in.limit() - LogFormat.CHECKSUM_BYTES)) : null;
    }

    void writeTo(DiskFile file) throws IOException {
        file.writeDurably(
                LogFormat.finishWithChecksum(room(LogFormat.CHECKSUM_BYTES).duplicate()), 0);
    }

    /** Returns the position after the last sound batch. */
    long end() {
        return bytes.getLong(0);
    }

    /** Adds a sound batch, which starts at {@link #end}. */
    void add(ByteBuffer batch, int changesLength) {
        int base = Position.offset(end());
        for (int at = LogFormat.HEADER_BYTES; at < LogFormat.HEADER_BYTES + changesLength; ) {
            byte tag = batch.get(at);
            room(PUT_BYTES).put(tag).putLong(batch.getLong(at + 1));
            if (tag == LogFormat.REMOVE) {
                at += LogFormat.REMOVE_BYTES;
            } else {
                int headLength = batch.getInt(at + 9);
                int size = LogFormat.sizeOfPut(headLength, batch.getInt(at + 13));
                bytes.putInt(base + at).putInt(size).putInt(headLength);
                room(headLength).put(batch.slice(at + LogFormat.PUT_PREFIX_BYTES, headLength));
                at += size;
            }
        }
        bytes.putLong(0, end() + batch.limit());
    }

    void forEach(Visitor visitor) throws IOException {
        int segment = Position.segment(end());
        ByteBuffer in = bytes.duplicate().flip().position(Long.BYTES);
        while (in.hasRemaining()) {
            byte tag = in.get();
            long key = in.getLong();
            if (tag == LogFormat.REMOVE) {
                visitor.remove(key);
            } else {
                Location location = new Location(Position.of(segment, in.getInt()), in.getInt());
                int headLength = in.getInt();
                visitor.put(key, location, in.slice(in.position(), headLength));
                in.position(in.position() + headLength);
            }
        }
    }

    private ByteBuffer room(int length) {
        if (bytes.remaining() < length) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + length).put(bytes.flip());
        }
        return bytes;
    }
}

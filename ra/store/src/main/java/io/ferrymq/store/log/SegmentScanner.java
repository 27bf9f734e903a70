package io.ferrymq.store.log;

import io.ferrymq.store.DamageException;
import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads one segment through, and tells a torn write from damage. Owned by the thread that made it. */
final class SegmentScanner {
    private static final int WINDOW_BYTES = 1 << 20;

    private final Segments segments;
    private final int segment;
    private final DiskFile file;
    private final int fileSize;
    private ByteBuffer window = ByteBuffer.allocate(0);
    private int windowOffset;

    SegmentScanner(Segments segments, int segment) throws IOException {
        this.segments = segments;
        this.segment = segment;
        file = segments.file(segment);
        fileSize = Math.toIntExact(file.size());
    }

    /** Indexes the batches up to the first that is not sound, which is damage if the manifest or a later batch seals it. */
    SegmentIndex scan() throws IOException {
        SegmentIndex index = new SegmentIndex(segment);
        int offset = 0;
        while (addBatch(offset, index)) {
            offset = Position.offset(index.end());
        }
        long sealed = segments.manifest().sealed();
        if (Position.segment(sealed) == segment && index.end() < sealed) {
            throw damage(offset);
        }
        for (int later = offset + LogFormat.ALIGNMENT; later < fileSize; later += LogFormat.ALIGNMENT) {
            if (hasHeader(later)) {
                throw damage(offset);
            }
        }
        return index;
    }

    /** Scans a segment that a later one seals as a whole. */
    SegmentIndex scanClosed() throws IOException {
        SegmentIndex index = scan();
        if (!hasEndMark(index.end())) {
            throw damage(Position.offset(index.end()));
        }
        return index;
    }

    boolean hasEndMark(long position) throws IOException {
        int offset = Position.offset(position);
        return fileSize - offset >= LogFormat.END_MARK_BYTES
                && bytesAt(offset, LogFormat.END_MARK_BYTES).getLong(0) == LogFormat.endMark(position);
    }

    private boolean addBatch(int offset, SegmentIndex index) throws IOException {
        if (!hasHeader(offset)) {
            return false;
        }
        int changesLength = bytesAt(offset, LogFormat.HEADER_BYTES).getInt(8);
        long size = LogFormat.sizeOfBatch(changesLength);
        if (size > fileSize - offset) {
            return false;
        }
        ByteBuffer batch = bytesAt(offset, (int) size);
        if (!LogFormat.endsWithChecksum(batch)) {
            return false;
        }
        index.add(batch, changesLength);
        return true;
    }

    private boolean hasHeader(int offset) throws IOException {
        if (fileSize - offset < LogFormat.HEADER_BYTES) {
            return false;
        }
        int at = load(offset, LogFormat.HEADER_BYTES);
        long position = Position.of(segment, offset);
        return window.getLong(at) == position
                && window.getInt(at + 12)
                        == LogFormat.headerChecksum(segments.manifest().salt(), position, window.getInt(at + 8));
    }

    private ByteBuffer bytesAt(int offset, int length) throws IOException {
        int at = load(offset, length);
        return window.slice(at, length);
    }

    /** Brings the bytes into the window, and returns where they are in it. */
    private int load(int offset, int length) throws IOException {
        if (offset < windowOffset || offset + length > windowOffset + window.limit()) {
            int wanted = Math.min(Math.max(length, WINDOW_BYTES), fileSize - offset);
            window = window.capacity() < wanted
                    ? ByteBuffer.allocate(wanted)
                    : window.clear().limit(wanted);
            file.read(window, offset);
            windowOffset = offset;
        }
        return offset - windowOffset;
    }

    private DamageException damage(int offset) {
        return new DamageException(segments.describe(segment), offset, "a batch that was synced fails its checksum");
    }
}

package io.ferrymq.store.log;

import io.ferrymq.store.DamageException;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads one segment through, and tells a torn write from damage. Owned by the thread that made it. */
final class SegmentScanner {
    static final String BAD_BATCH = "a batch that was synced fails its checksum";
    static final String ENDS_EARLY = "it ends too soon, as an older copy of the file would";

    private final Segments segments;
    private final int segment;
    private final SegmentReader reader;

    private int lastBatchOffset;

    SegmentScanner(Segments segments, int segment) throws IOException {
        this.segments = segments;
        this.segment = segment;
        reader = new SegmentReader(
                segments.file(segment), segment, segments.manifest().salt());
    }

    /** Indexes the batches up to the first that is not sound, which is damage if the manifest or a later batch seals it. */
    SegmentIndex scan() throws IOException {
        SegmentIndex index = new SegmentIndex(segment);
        int offset = 0;
        while (addBatch(offset, index)) {
            lastBatchOffset = offset;
            offset = Position.offset(index.end());
        }
        long sealed = segments.manifest().sealed();
        if ((Position.segment(sealed) == segment && index.end() < sealed)
                || reader.nextHeader(offset + LogFormat.ALIGNMENT) < reader.size()) {
            throw damage(offset);
        }
        return index;
    }

    /** Returns where the last sound batch that the scan found begins. */
    int lastBatchOffset() {
        return lastBatchOffset;
    }

    /** Scans a segment that a later one seals as a whole. */
    SegmentIndex scanClosed() throws IOException {
        SegmentIndex index = scan();
        int end = Position.offset(index.end());
        if (!reader.hasCloseMark(end)) {
            throw damage(end);
        }
        return index;
    }

    boolean hasEndMark(long position) throws IOException {
        return reader.hasEndMark(Position.offset(position));
    }

    private boolean addBatch(int offset, SegmentIndex index) throws IOException {
        ByteBuffer batch = reader.batchAt(offset);
        if (batch == null || !SegmentReader.isSound(batch)) {
            return false;
        }
        index.addBatch(batch, offset);
        return true;
    }

    private DamageException damage(int offset) throws IOException {
        return new DamageException(
                segments.describe(segment), offset, reader.hasEndMark(offset) ? ENDS_EARLY : BAD_BATCH);
    }
}

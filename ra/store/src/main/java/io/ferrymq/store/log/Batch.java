package io.ferrymq.store.log;

import io.ferrymq.store.Changes;
import java.util.ArrayList;
import java.util.List;

/** The steps that one write makes durable. Owned by {@link GroupCommit} while it grows, and then by the writer. */
final class Batch {
    final long position;
    final List<Changes> steps = new ArrayList<>();
    private int changesLength;

    Batch(long position) {
        this.position = position;
    }

    int changesLength() {
        return changesLength;
    }

    /** Returns where the next change would be written. */
    long nextChange() {
        return position + LogFormat.HEADER_BYTES + changesLength;
    }

    /** Returns where the batch after this one would start. */
    long end() {
        return position + LogFormat.sizeOfBatch(changesLength);
    }

    boolean hasRoomFor(int length, int segmentCapacity) {
        long size = LogFormat.sizeOfBatch((long) changesLength + length);
        return Position.offset(position) + size + LogFormat.END_MARK_BYTES <= segmentCapacity;
    }

    void add(Changes step, int length) {
        steps.add(step);
        changesLength += length;
    }
}

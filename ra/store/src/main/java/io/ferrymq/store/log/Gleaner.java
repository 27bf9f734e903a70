package io.ferrymq.store.log;

import io.ferrymq.store.Change;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Finds the changes that can still be proved in a damaged stretch of a segment. Owned by the thread that made it. */
final class Gleaner {
    static final long NO_GAP = -1;

    /** Bytes that only look like puts must not make the search quadratic. */
    private static final int MOST_CHECKED_PER_BYTE = 32;

    private final SegmentReader reader;
    private final int salt;
    private final SegmentIndex changes;

    Gleaner(SegmentReader reader, int salt, SegmentIndex changes) {
        this.reader = reader;
        this.salt = salt;
        this.changes = changes;
    }

    /**
     * Adds all of a batch's changes, the damaged puts too, if the damage lies only in heads and bodies.
     *
     * <p>What a put's checksum is off by is what the damage has done to the state of any CRC that runs over it, and the
     * next four bytes can undo that. If the batch's checksum then holds, its keys and removals are as they were written.
     */
    boolean addIfOnlyContentIsDamaged(ByteBuffer batch, int offset) {
        ByteBuffer amended = ByteBuffer.allocate(batch.limit()).put(0, batch, 0, batch.limit());
        ByteBuffer inside = SegmentReader.changesOf(amended);
        if (!SegmentReader.isWellFormed(inside)) {
            return false;
        }
        for (int at = 0; at < inside.limit(); ) {
            ByteBuffer change = inside.slice(at, LogFormat.sizeOfChangeAt(inside, at, inside.limit() - at));
            Change put = LogFormat.readPutUnchecked(change);
            if (put != null) {
                long position = reader.positionOf(offset + LogFormat.HEADER_BYTES + at);
                int stored = LogFormat.storedChecksum(change);
                int error = stored ^ LogFormat.putChecksum(salt, position, put);
                change.putInt(change.limit() - LogFormat.CHECKSUM_BYTES, stored ^ Integer.reverseBytes(error));
            }
            at += change.limit();
        }
        boolean proved = LogFormat.endsWithChecksum(amended);
        if (proved) {
            changes.addBatch(batch, offset);
        }
        return proved;
    }

    /**
     * Adds each sound put of a stretch that starts where a batch did. A removal has no checksum of its own, and a wrong one
     * would lose an entry, so none is taken.
     *
     * @param endsWithABatch whether a batch is known to have ended where the stretch does
     * @return the position after the last bytes that may have held other changes, or {@link #NO_GAP}
     */
    long addSoundPuts(int from, int to, boolean endsWithABatch) throws IOException {
        long gapEnd = NO_GAP;
        long mayCheck = (long) MOST_CHECKED_PER_BYTE * (to - from);
        int soundUntil = Math.min(from + LogFormat.HEADER_BYTES, to);
        for (int at = soundUntil; at < to; ) {
            int size = reader.sizeOfChangeAt(at, to);
            boolean worthChecking = size > LogFormat.REMOVE_BYTES && size <= mayCheck;
            if (worthChecking && reader.putAt(at, size) != null) {
                changes.addChanges(reader.bytesAt(at, size), at);
                gapEnd = at > soundUntil ? reader.positionOf(at) : gapEnd;
                at += size;
                soundUntil = at;
            } else {
                mayCheck -= worthChecking ? size : 0;
                at++;
            }
        }
        boolean onlyATrailer = endsWithABatch && to - soundUntil < LogFormat.REMOVE_BYTES + LogFormat.CHECKSUM_BYTES;
        return onlyATrailer ? gapEnd : reader.positionOf(to);
    }
}

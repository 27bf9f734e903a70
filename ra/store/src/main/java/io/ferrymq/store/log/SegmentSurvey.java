package io.ferrymq.store.log;

import io.ferrymq.store.DamageException;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * Reads all of one segment. Where a {@link SegmentScanner} stops, this reports the damage, and carries on at the next sound
 * header. Owned by the thread that made it.
 */
final class SegmentSurvey {
    private final SegmentReader reader;
    private final String file;
    private final Findings findings;
    private final SegmentIndex changes;
    private final Gleaner gleaner;
    private long gapEnd = Gleaner.NO_GAP;
    private boolean damaged;

    SegmentSurvey(SegmentReader reader, String file, int salt, Findings findings) {
        this.reader = reader;
        this.file = file;
        this.findings = findings;
        changes = new SegmentIndex(Position.segment(reader.positionOf(0)));
        gleaner = new Gleaner(reader, salt, changes);
    }

    /**
     * Reads the segment.
     *
     * @param closed whether a later segment follows it
     * @param sealed a position that the log is known to have reached
     * @param mayBeTorn whether what lies past that position can pass for a write that a crash cut short
     */
    void read(boolean closed, long sealed, boolean mayBeTorn) throws IOException {
        int offset = 0;
        while (true) {
            ByteBuffer batch = reader.batchAt(offset);
            if (batch != null && SegmentReader.isSound(batch)) {
                changes.addBatch(batch, offset);
                offset += batch.limit();
                continue;
            }
            int batchEnd = batch == null ? offset : offset + batch.limit();
            int later = reader.nextHeader(Math.max(batchEnd, offset + LogFormat.ALIGNMENT));
            boolean isSealed = closed || later < reader.size() || reader.positionOf(offset) < sealed;
            if (later == reader.size()
                    && (closed ? reader.hasCloseMark(offset) : !isSealed && reader.hasEndMark(offset))) {
                return;
            }
            if (!isSealed && mayBeTorn) {
                findings.note(file + " ends at offset " + offset
                        + " with a write that a crash cut short. It was never confirmed, and a start sets it aside.");
                return;
            }
            if (batchEnd == offset && later == reader.size()) {
                gleanTheRest(offset, closed, sealed);
                return;
            }
            int end = batchEnd > offset ? batchEnd : later;
            glean(offset, end);
            offset = end;
        }
    }

    /** Returns the changes that could be proved. */
    SegmentIndex changes() {
        return changes;
    }

    /** Returns the position after the last part whose changes are unknown, or {@link Gleaner#NO_GAP}. */
    long gapEnd() {
        return gapEnd;
    }

    boolean isDamaged() {
        return damaged;
    }

    private void glean(int from, int to) throws IOException {
        ByteBuffer batch = reader.batchAt(from);
        if (batch != null && gleaner.addIfOnlyContentIsDamaged(batch, from)) {
            report(from, SegmentScanner.BAD_BATCH, Gleaner.NO_GAP);
        } else {
            report(from, SegmentScanner.BAD_BATCH, gleaner.addSoundPuts(from, to, true));
        }
    }

    /** No sound header follows, so only the right mark can say where the segment ended. */
    private void gleanTheRest(int from, boolean closed, long sealed) throws IOException {
        String finding = reader.hasEndMark(from) ? SegmentScanner.ENDS_EARLY : SegmentScanner.BAD_BATCH;
        for (int end = from + LogFormat.ALIGNMENT; end < reader.size(); end += LogFormat.ALIGNMENT) {
            if (closed ? reader.hasCloseMark(end) : reader.hasEndMark(end) && reader.positionOf(end) >= sealed) {
                report(from, finding, gleaner.addSoundPuts(from, end, true));
                return;
            }
        }
        report(from, finding, gleaner.addSoundPuts(from, reader.size(), false));
    }

    private void report(int offset, String finding, long unknownUntil) {
        damaged = true;
        gapEnd = Math.max(gapEnd, unknownUntil);
        findings.damage(DamageException.describe(file, offset, finding));
    }
}

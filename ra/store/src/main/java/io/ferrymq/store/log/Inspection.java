package io.ferrymq.store.log;

import static java.util.Objects.requireNonNull;

import io.ferrymq.store.Change;
import io.ferrymq.store.DamageException;
import io.ferrymq.store.disk.DiskFile;
import io.ferrymq.store.disk.Folder;
import io.ferrymq.store.table.LongTable;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a whole log without changing it, reports each damaged place, and knows the entries that are live. Like a running
 * store, it holds a few dozen bytes for each entry, and one segment's index. Owned by the thread that made it.
 */
public final class Inspection implements Closeable {
    private static final int POSITION = 0;
    private static final int SIZE = 1;
    private static final byte[] NOTHING = {};

    /**
     * A live entry.
     *
     * @param entry if it is not sound, what is left of its head and body, which may be wrong or empty
     * @param mayBeRemoved whether it lies before a part of the log that is unknown, and so may have been removed there
     */
    public record Found(Change entry, boolean sound, boolean mayBeRemoved, long position) {}

    /** Receives the live entries. */
    public interface Visitor {
        void visit(Found found) throws IOException;
    }

    /** Where a segment's changes were read. */
    private enum Source {
        SOUND_SEGMENT,
        DAMAGED_SEGMENT,
        INDEX
    }

    /** The head of a put that is not sound. */
    private record Remnant(ByteBuffer head, Source source) {
        static Remnant of(ByteBuffer head, Source source) {
            return new Remnant(ByteBuffer.allocate(head.remaining()).put(head), source);
        }
    }

    private final Folder folder;
    private final Findings findings;
    private final Layout layout;
    private final Map<Integer, DiskFile> files = new HashMap<>();
    private final LongTable<Remnant> entries = new LongTable<>(2);
    /** The position after the last part of the log whose changes are unknown. */
    private long gapEnd = Gleaner.NO_GAP;

    private Inspection(Folder folder, Findings findings) throws IOException {
        this.folder = folder;
        this.findings = findings;
        layout = new Layout(folder, findings);
    }

    /** Tells whether there is anything of a log among the files. */
    public static boolean findsALogIn(Folder folder) throws IOException {
        return folder.list().stream()
                .anyMatch(Segments.FILE_NAME.asMatchPredicate().or(Manifest.FILE::equals));
    }

    /** Reads the log. The caller closes the folder, after this. */
    public static Inspection of(Folder folder, Findings findings) throws IOException {
        Inspection inspection = new Inspection(new PatchyFolder(folder, findings), findings);
        try {
            inspection.readLog();
            inspection.readOtherFiles();
            return inspection;
        } catch (IOException | RuntimeException e) {
            inspection.close();
            throw e;
        }
    }

    /** Tells whether some of the log's changes are unknown, so that entries may be lost without a trace. */
    public boolean hasGaps() {
        return gapEnd != Gleaner.NO_GAP;
    }

    /** Tells whether the log's first and last segments are known, so that none can be missing unnoticed. */
    public boolean knowsItsExtent() {
        return layout.manifest() != null;
    }

    public boolean isLive(long key) {
        return entries.seek(key);
    }

    /** Reads the live entries, in the order of their keys. */
    public void forEach(Visitor visitor) throws IOException {
        for (long key = LongTable.START; entries.seekAfter(key); ) {
            key = entries.key();
            visitor.visit(
                    read(key, new Location(entries.get(POSITION), (int) entries.get(SIZE)), entries.attachment()));
        }
    }

    /** Names the file and the offset of an entry. */
    public String placeOf(Found found) {
        return "offset " + Position.offset(found.position()) + " of "
                + folder.describe(Segments.logName(Position.segment(found.position())));
    }

    @Override
    public void close() throws IOException {
        for (DiskFile file : files.values()) {
            file.close();
        }
    }

    private void readLog() throws IOException {
        int expected = layout.first();
        for (int segment : layout.present().tailSet(expected)) {
            reportMissing(expected, segment - 1);
            readSegment(segment);
            expected = segment + 1;
        }
        reportMissing(expected, layout.last());
    }

    private void reportMissing(int first, int last) {
        if (first <= last) {
            String others = first < last ? ", and so are those up to " + Segments.logName(last) : "";
            damage(Segments.logName(first), 0, Segments.MISSING + others);
            gapEnd = Position.of(last + 1, 0);
        }
    }

    /** A sound index knows every change, whatever has become of its segment. */
    private void readSegment(int segment) throws IOException {
        SegmentIndex index = readIndex(segment);
        SegmentSurvey survey = survey(segment);
        if (survey != null && !survey.isDamaged()) {
            if (index != null && !index.saysTheSameAs(survey.changes())) {
                damage(Segments.indexName(segment), 0, "it does not agree with its segment, and can be deleted");
            }
            replay(survey.changes(), Source.SOUND_SEGMENT);
        } else if (index != null) {
            replay(index, Source.INDEX);
        } else if (survey != null) {
            replay(survey.changes(), Source.DAMAGED_SEGMENT);
            gapEnd = Math.max(gapEnd, survey.gapEnd());
        } else {
            gapEnd = Position.of(segment + 1, 0);
        }
    }

    private @Nullable SegmentIndex readIndex(int segment) throws IOException {
        if (!layout.hasIndex(segment)) {
            return null;
        }
        String name = Segments.indexName(segment);
        try (DiskFile file = folder.open(name)) {
            SegmentIndex index = SegmentIndex.read(file, segment, layout.salt(), ByteBuffer::allocate);
            if (index == null) {
                findings.note(folder.describe(name) + " is not sound. A start rebuilds it from its segment.");
            }
            return index;
        }
    }

    /** Returns null if the log has no file of its own for the segment. */
    private @Nullable SegmentSurvey survey(int segment) throws IOException {
        String name = Segments.logName(segment);
        if (!layout.hasLog(segment)) {
            damage(name, 0, Segments.MISSING);
            return null;
        }
        DiskFile file = folder.open(name);
        files.put(segment, file);
        SegmentReader reader = new SegmentReader(file, segment, layout.salt());
        if (reader.isOfAnotherStore()) {
            damage(name, 0, "it is from another data directory");
            requireNonNull(files.remove(segment)).close();
            return null;
        }
        Manifest manifest = layout.manifest();
        boolean cutShort = manifest != null && reader.size() < manifest.capacity(segment);
        if (cutShort) {
            damage(name, reader.size(), Segments.CUT_SHORT);
        }
        SegmentSurvey survey = new SegmentSurvey(reader, folder.describe(name), layout.salt(), findings);
        survey.read(segment < layout.last(), manifest == null ? 0 : manifest.sealed(), manifest != null && !cutShort);
        return survey;
    }

    private void replay(SegmentIndex index, Source source) throws IOException {
        for (IndexCursor change = index.changes(); change.advance(); ) {
            long key = change.key();
            if (change.isPut()) {
                Location location = new Location(change.position(), change.size());
                entries.insert(key);
                entries.set(POSITION, location.position());
                entries.set(SIZE, location.size());
                boolean sound = source == Source.SOUND_SEGMENT || soundPut(key, location, bytesAt(location)) != null;
                entries.attach(sound ? null : Remnant.of(change.head(), source));
            } else if (entries.seek(key)) {
                entries.remove();
            }
        }
    }

    /** Spares and the like hold nothing, but reading them shows a failing disk. */
    private void readOtherFiles() throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
        for (String name : folder.list()) {
            if (name.endsWith(Spares.SUFFIX) || name.endsWith(".torn")) {
                try (DiskFile file = folder.open(name)) {
                    for (long at = 0, size = file.size(); at < size; at += buffer.limit()) {
                        file.read(buffer.clear().limit((int) Math.min(buffer.capacity(), size - at)), at);
                    }
                }
            }
        }
    }

    private Found read(long key, Location location, @Nullable Remnant remnant) throws IOException {
        ByteBuffer bytes = bytesAt(location);
        Change put = soundPut(key, location, bytes);
        boolean sound = put != null;
        if (put == null) {
            byte[] head = remnant == null ? NOTHING : remnant.head().array();
            Change unchecked = LogFormat.readPutUnchecked(bytes);
            put = Change.put(key, head, unchecked == null ? NOTHING : unchecked.body());
            // The index has all there is of an entry without a body.
            sound = remnant != null
                    && remnant.source() == Source.INDEX
                    && location.size() == LogFormat.sizeOfPut(head.length, 0);
            put = sound ? Change.put(key, head) : put;
        }
        return new Found(put, sound, location.position() < gapEnd, location.position());
    }

    private @Nullable Change soundPut(long key, Location location, ByteBuffer bytes) {
        Change put = LogFormat.readPut(bytes, layout.salt(), location.position());
        return put != null && put.key() == key ? put : null;
    }

    /** Returns nothing if the file does not hold them all. */
    private ByteBuffer bytesAt(Location location) throws IOException {
        DiskFile file = files.get(location.segment());
        long offset = Position.offset(location.position());
        return file == null || offset + location.size() > file.size()
                ? ByteBuffer.wrap(NOTHING)
                : file.read(offset, location.size());
    }

    private void damage(String name, long offset, String finding) {
        findings.damage(DamageException.describe(folder.describe(name), offset, finding));
    }
}

package io.ferrymq.store.log;

import io.ferrymq.store.Store;
import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads the log at a start, and leaves it ready to be appended to. Owned by the thread that starts the store. */
final class Recovery {
    private static final Logger LOG = System.getLogger(Recovery.class.getName());
    private static final int COPY_STEP_BYTES = 1 << 20;

    /** If a start is cut short, the next deletes this as a spare that is unfit. */
    private static final String UNFINISHED_COPY = "torn" + Spares.SUFFIX;

    private final Disk disk;
    private final Segments segments;
    private final Indexes indexes;
    private final SegmentIndex tail;
    private ByteBuffer indexBuffer = ByteBuffer.allocate(0);

    /** Finds the end of the log, and sets aside a torn write. */
    Recovery(Disk disk, Segments segments, Indexes indexes) throws IOException {
        this.disk = disk;
        this.segments = segments;
        this.indexes = indexes;
        Manifest manifest = segments.manifest();
        if (manifest.last() < manifest.first()) {
            tail = new SegmentIndex(manifest.first());
            return;
        }
        DiskFile file = segments.file(manifest.last());
        SegmentScanner scanner;
        SegmentIndex found;
        ByteBuffer ending;
        do {
            scanner = new SegmentScanner(segments, manifest.last());
            found = scanner.scan();
            ending = readEnding(file, scanner.lastBatchOffset(), found.end());
        } while (ending == null);
        tail = found;
        if (!scanner.hasEndMark(end())) {
            setAsideTail(file);
        }
        // A mere sync would do after a kill. After a failed sync, the kernel shows data that it takes for written.
        file.writeDurably(ending, Position.offset(end()) + LogFormat.END_MARK_BYTES - ending.remaining());
    }

    long end() {
        return tail.end();
    }

    void restore(Catalog catalog) throws IOException {
        Manifest manifest = segments.manifest();
        for (int segment = manifest.first(); segment <= manifest.last(); segment++) {
            catalog.restore(indexOf(segment));
        }
    }

    /** Gives the loader the puts that the restored catalog holds to be live. */
    void load(Catalog catalog, Store.Loader loader, boolean bodilessOnly) throws IOException {
        Manifest manifest = segments.manifest();
        for (int segment = manifest.first(); segment <= manifest.last(); segment++) {
            if (bodilessOnly ? catalog.hasBodilessEntriesIn(segment) : catalog.hasEntriesIn(segment)) {
                catalog.load(indexOf(segment), loader, bodilessOnly);
            }
        }
    }

    private SegmentIndex indexOf(int segment) throws IOException {
        return segment == Position.segment(end()) ? tail : indexes.ofClosed(segment, this::reuseBuffer);
    }

    /** Fresh memory is what costs a new process the most. */
    private ByteBuffer reuseBuffer(int size) {
        if (indexBuffer.capacity() < size) {
            indexBuffer = ByteBuffer.allocate(size);
        }
        return indexBuffer.slice(0, size);
    }

    /**
     * Returns what must be written again before anybody relies on it: the last batch unless it is sealed, and an end
     * mark. Returns null if the kernel has dropped that batch since the scan.
     */
    private @Nullable ByteBuffer readEnding(DiskFile file, int lastBatchOffset, long end) throws IOException {
        int length = segments.manifest().sealed() >= end ? 0 : Position.offset(end) - lastBatchOffset;
        ByteBuffer ending = ByteBuffer.allocate(length + LogFormat.END_MARK_BYTES);
        file.read(ending.slice(0, length), lastBatchOffset);
        boolean sound = length == 0 || LogFormat.endsWithChecksum(ending.slice(0, length));
        return sound ? ending.putLong(length, LogFormat.endMark(end)) : null;
    }

    private void setAsideTail(DiskFile file) throws IOException {
        int segment = Position.segment(end());
        int offset = Position.offset(end());
        String finding = segments.describe(segment) + " ends at offset " + offset
                + " with a write that a crash cut short. It was never confirmed.";
        // That write was never confirmed, and only a broker that runs can be drained.
        if (!DiskSpace.hasRoomForOptional(file.size() - offset, disk, segments)) {
            LOG.log(
                    Level.WARNING,
                    () -> finding + " The disk is too full to save its bytes, so they are dropped. Make room.");
            return;
        }
        try (DiskFile copy = disk.create(UNFINISHED_COPY)) {
            for (long at = offset; at < file.size(); at += COPY_STEP_BYTES) {
                copy.writeDurably(file.read(at, (int) Math.min(COPY_STEP_BYTES, file.size() - at)), at - offset);
            }
        }
        String name = Segments.logName(segment) + "." + offset + ".torn";
        disk.rename(UNFINISHED_COPY, name);
        disk.syncNames();
        LOG.log(
                Level.WARNING,
                () -> finding + " Its bytes are saved in " + disk.describe(name) + ", which you may delete.");
    }
}

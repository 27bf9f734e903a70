package io.ferrymq.store.log;

import io.ferrymq.store.Store;
import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;

/** Reads the log at a start, and leaves it ready to be appended to. Owned by the thread that starts the store. */
final class Recovery {
    private static final Logger LOG = System.getLogger(Recovery.class.getName());
    private static final int COPY_STEP_BYTES = 1 << 20;

    private final Disk disk;
    private final Segments segments;
    private final Indexes indexes;
    private final SegmentIndex tail;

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
        do {
            scanner = new SegmentScanner(segments, manifest.last());
            found = scanner.scan();
        } while (!secureLastBatch(file, scanner.lastBatchOffset(), found.end()));
        tail = found;
        if (!scanner.hasEndMark(end())) {
            setAsideTail(file);
        }
        ByteBuffer endMark = ByteBuffer.allocate(LogFormat.END_MARK_BYTES).putLong(0, LogFormat.endMark(end()));
        file.writeDurably(endMark, Position.offset(end()));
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
    void load(Catalog catalog, Store.Loader loader) throws IOException {
        Manifest manifest = segments.manifest();
        for (int segment = manifest.first(); segment <= manifest.last(); segment++) {
            if (catalog.hasEntriesIn(segment)) {
                indexOf(segment).forEach((key, location, head) -> {
                    if (location.equals(catalog.locate(key))) {
                        loader.load(key, head);
                    }
                });
            }
        }
    }

    private SegmentIndex indexOf(int segment) throws IOException {
        return segment == Position.segment(end()) ? tail : indexes.ofClosed(segment);
    }

    /**
     * Writes the last batch again, unless it is known to be durable. A mere sync would do after a kill; but after a failed
     * sync, the kernel still shows the data while taking it for written.
     *
     * @return false if the kernel has dropped that data since the scan
     */
    private boolean secureLastBatch(DiskFile file, int offset, long end) throws IOException {
        if (Position.offset(end) == 0 || segments.manifest().sealed() >= end) {
            return true;
        }
        ByteBuffer batch = file.read(offset, Position.offset(end) - offset);
        if (!LogFormat.endsWithChecksum(batch)) {
            return false;
        }
        file.writeDurably(batch, offset);
        return true;
    }

    private void setAsideTail(DiskFile file) throws IOException {
        int segment = Position.segment(end());
        int offset = Position.offset(end());
        String finding =
                segments.describe(segment) + " ends at offset " + offset + " with a write that a crash cut short.";
        // That write was never confirmed, and only a broker that runs can be drained.
        if (disk.usableBytes() <= file.size() - offset) {
            LOG.log(Level.WARNING, () -> finding + " The disk is too full to save its bytes, so they are dropped.");
            return;
        }
        String name = Segments.logName(segment) + "." + offset + ".torn";
        try (DiskFile copy = disk.create(name)) {
            for (long at = offset; at < file.size(); at += COPY_STEP_BYTES) {
                copy.writeDurably(file.read(at, (int) Math.min(COPY_STEP_BYTES, file.size() - at)), at - offset);
            }
        }
        disk.syncNames();
        LOG.log(
                Level.WARNING,
                () -> finding + " Its bytes are saved in " + disk.describe(name) + ", which you may delete.");
    }
}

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
        SegmentScanner scanner = new SegmentScanner(segments, manifest.last());
        tail = scanner.scan();
        DiskFile file = segments.file(manifest.last());
        if (!scanner.hasEndMark(end())) {
            setAsideTail(file);
        }
        // This also syncs what a killed process wrote but never synced, before anybody relies on it.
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

    private void setAsideTail(DiskFile file) throws IOException {
        int segment = Position.segment(end());
        int offset = Position.offset(end());
        String name = Segments.logName(segment) + "." + offset + ".torn";
        try (DiskFile copy = disk.create(name)) {
            for (long at = offset; at < file.size(); at += COPY_STEP_BYTES) {
                copy.writeDurably(file.read(at, (int) Math.min(COPY_STEP_BYTES, file.size() - at)), at - offset);
            }
        }
        disk.syncNames();
        LOG.log(
                Level.WARNING,
                () -> segments.describe(segment) + " ends at offset " + offset
                        + " with a write that a crash cut short. Its bytes are saved in " + disk.describe(name)
                        + ", which you may delete.");
    }
}

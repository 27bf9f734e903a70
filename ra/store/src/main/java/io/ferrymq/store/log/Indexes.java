package io.ferrymq.store.log;

import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Finds or makes the index of a segment. */
final class Indexes {
    private static final Logger LOG = System.getLogger(Indexes.class.getName());

    private final Disk disk;
    private final Segments segments;

    Indexes(Disk disk, Segments segments) {
        this.disk = disk;
        this.segments = segments;
    }

    /** Returns the index of any segment but the last, from its file if that is sound. */
    SegmentIndex ofClosed(int segment) throws IOException {
        SegmentIndex index = load(segment);
        if (index == null) {
            index = new SegmentScanner(segments, segment).scanClosed();
            save(segment, index);
        }
        return index;
    }

    private @Nullable SegmentIndex load(int segment) throws IOException {
        String name = Segments.indexName(segment);
        try (DiskFile file = disk.open(name)) {
            SegmentIndex index = SegmentIndex.read(file, segment);
            if (index == null) {
                LOG.log(Level.INFO, "Rebuilding {0}, which is not sound. No data is lost.", disk.describe(name));
            }
            return index;
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    private void save(int segment, SegmentIndex index) throws IOException {
        String name = Segments.indexName(segment);
        try (DiskFile file = disk.create(name)) {
            index.writeTo(file);
        } catch (IOException e) {
            // An index only saves time, and a full disk must not stop the broker.
            LOG.log(Level.DEBUG, () -> "Cannot write " + disk.describe(name), e);
            disk.delete(name);
        }
    }
}

package io.ferrymq.store.log;

import io.ferrymq.store.disk.Disk;
import io.ferrymq.store.disk.DiskFile;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.function.IntFunction;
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
    SegmentIndex ofClosed(int segment, IntFunction<ByteBuffer> buffers) throws IOException {
        SegmentIndex index = load(segment, buffers);
        if (index == null || !endsWithItsSegment(index)) {
            index = new SegmentScanner(segments, segment).scanClosed();
            save(segment, index);
        }
        return index;
    }

    private @Nullable SegmentIndex load(int segment, IntFunction<ByteBuffer> buffers) throws IOException {
        String name = Segments.indexName(segment);
        try (DiskFile file = disk.open(name)) {
            SegmentIndex index =
                    SegmentIndex.read(file, segment, segments.manifest().salt(), buffers);
            if (index == null) {
                LOG.log(Level.INFO, "Rebuilding {0}, which is not sound. No data is lost.", disk.describe(name));
            }
            return index;
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    /** Either file may have been put back from another time. */
    private boolean endsWithItsSegment(SegmentIndex index) throws IOException {
        int segment = Position.segment(index.end());
        try (DiskFile file = disk.open(Segments.logName(segment))) {
            return new SegmentReader(file, segment, segments.manifest().salt())
                    .hasCloseMark(Position.offset(index.end()));
        }
    }

    private void save(int segment, SegmentIndex index) throws IOException {
        String name = Segments.indexName(segment);
        if (!DiskSpace.hasRoomForOptional(index.size(), disk, segments)) {
            // An unsound one may still be there.
            disk.delete(name);
            return;
        }
        try (DiskFile file = disk.create(name)) {
            index.writeTo(file, segments.manifest().salt());
        } catch (IOException e) {
            // An index only saves time, and a full disk must not stop the broker.
            LOG.log(Level.DEBUG, () -> "Cannot write " + disk.describe(name), e);
            disk.delete(name);
        }
    }
}

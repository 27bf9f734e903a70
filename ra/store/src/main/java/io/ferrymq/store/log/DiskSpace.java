package io.ferrymq.store.log;

import io.ferrymq.store.disk.Disk;
import java.io.IOException;

/**
 * Keeps a reserve of free space, so that a full disk refuses new data while old data can still be removed and
 * reclaimed. The monitor guards an estimate that spares most callers a system call.
 */
final class DiskSpace {
    /** One segment for removals, one for survivors that are copied forward, and one spare. */
    private static final int RESERVED_SEGMENTS = 3;

    private final Disk disk;
    private final Segments segments;
    private long allowance;

    DiskSpace(Disk disk, Segments segments) {
        this.disk = disk;
        this.segments = segments;
    }

    synchronized boolean claim(long bytes) throws IOException {
        if (allowance < bytes) {
            // Others use the disk too, so look again after at most a segment's worth.
            allowance = Math.min(aboveReserve(), bytes + nextCapacity() / 2);
        }
        if (allowance < bytes) {
            return false;
        }
        allowance -= bytes;
        return true;
    }

    boolean isShort() throws IOException {
        return aboveReserve() < nextCapacity();
    }

    private long aboveReserve() throws IOException {
        return disk.usableBytes() - (long) RESERVED_SEGMENTS * nextCapacity();
    }

    private int nextCapacity() {
        Manifest manifest = segments.manifest();
        return manifest.capacity(manifest.last() + 1);
    }
}

package io.ferrymq.store.log;

import io.ferrymq.store.Room;
import io.ferrymq.store.disk.Disk;
import java.io.IOException;

/**
 * Keeps a reserve of free space, so that a full disk refuses new data while old data can still be removed and
 * reclaimed. The monitor guards an estimate that spares most callers a system call.
 */
final class DiskSpace {
    /** When space is short, the reclaimer copies this many live bytes to gain one. */
    static final int MOST_COPIED_PER_BYTE_GAINED = 32;

    private final Disk disk;
    private final Segments segments;
    private final Catalog catalog;

    /** There is room for new data until the catalog has appended this much. */
    private long roomUntil;

    DiskSpace(Disk disk, Segments segments, Catalog catalog) {
        this.disk = disk;
        this.segments = segments;
        this.catalog = catalog;
    }

    synchronized Room roomFor(long bytes) throws IOException {
        long appended = catalog.appendedBytes();
        if (appended + bytes <= roomUntil) {
            return Room.PLENTY;
        }
        long margin = margin();
        long aboveReserve = disk.usableBytes() - reserve(margin);
        // Others use the disk too, so look again before a segment's worth has been written.
        roomUntil = appended + Math.min(aboveReserve - margin, bytes + nextCapacity() / 2);
        if (appended + bytes <= roomUntil) {
            return Room.PLENTY;
        }
        return bytes <= aboveReserve ? Room.ONLY_TO_REPLACE : Room.NONE;
    }

    boolean isShort() throws IOException {
        return roomFor(nextCapacity()) != Room.PLENTY;
    }

    /** A margin for removals, room to copy the fullest segment forward, and a spare. */
    private long reserve(long margin) {
        return margin + Math.max(catalog.mostLiveBytesInASegment(), nextCapacity()) + nextCapacity();
    }

    /** Returns how much dead data may pile up before the reclaimer finds it worth getting at. */
    private long margin() {
        return 2L * nextCapacity() + catalog.liveBytes() / MOST_COPIED_PER_BYTE_GAINED;
    }

    private int nextCapacity() {
        Manifest manifest = segments.manifest();
        return manifest.capacity(manifest.last() + 1);
    }
}

package io.ferrymq.store.log;

import io.ferrymq.store.Footprint;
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

    /** No less than what a batch puts around its changes, the end mark included. */
    private static final int FRAME_BYTES = 64;

    /** What the reserve comes to for a log of full segments with no live entries. */
    private static final long LEAST_RESERVED_SEGMENTS = 4;

    private final Disk disk;
    private final Segments segments;
    private final Catalog catalog;
    private final GroupCommit commits;

    /** There is room for new data until the catalog has appended this much. */
    private long roomUntil;

    DiskSpace(Disk disk, Segments segments, Catalog catalog, GroupCommit commits) {
        this.disk = disk;
        this.segments = segments;
        this.catalog = catalog;
        this.commits = commits;
    }

    /** Tells whether a file that the log can do without would leave the least reserve: a margin, a copy and a spare. */
    static boolean hasRoomForOptional(long bytes, Disk disk, Segments segments) throws IOException {
        long segmentsToKeep = LEAST_RESERVED_SEGMENTS - segments.spares().countKept();
        return disk.usableBytes() - bytes
                >= segmentsToKeep * segments.manifest().segmentBytes();
    }

    synchronized Room roomFor(long bytes) throws IOException {
        long appended = catalog.appendedBytes();
        if (appended + bytes <= roomUntil) {
            return Room.PLENTY;
        }
        long margin = margin();
        long aboveReserve = freeBytes() - reserve(margin, bytes);
        // Others use the disk too, so look again before a segment's worth has been written.
        roomUntil = appended + Math.min(aboveReserve - margin, bytes + nextCapacity() / 2);
        if (appended + bytes <= roomUntil) {
            return Room.PLENTY;
        }
        return bytes <= aboveReserve ? Room.ONLY_TO_REPLACE : Room.NONE;
    }

    Footprint footprint() throws IOException {
        Manifest manifest = segments.manifest();
        long used = (long) segments.spares().count() * nextCapacity();
        for (int segment = manifest.first(); segment <= manifest.last(); segment++) {
            used += Math.max(catalog.usage(segment, segment + 1).written(), manifest.capacity(segment));
        }
        return new Footprint(used, catalog.liveBytes(), disk.usableBytes());
    }

    boolean isShort() throws IOException {
        return roomFor(nextCapacity()) != Room.PLENTY;
    }

    /** Tells whether copying this much out of the oldest segment would still leave half a segment for removals. */
    boolean hasRoomToCopy(long bytes) throws IOException {
        Manifest manifest = segments.manifest();
        long end = commits.lastTicket();
        int segment = Position.segment(end);
        int next = manifest.capacity(segment + 1);
        long size = bytes + FRAME_BYTES;
        long left = manifest.capacity(segment) - Position.offset(end) - size;
        if (left >= 0) {
            return left >= next / 2 || segments.canRecycleFirst() || freeBytes() >= next;
        }
        return freeBytes() >= Math.max(size, next) + (size > next / 2 ? manifest.capacity(segment + 2) : 0);
    }

    /** Returns what is left for further segments, once all that has been appended is written. */
    private long freeBytes() throws IOException {
        // In this order, a write that ends meanwhile is counted twice and not missed.
        long owed = bytesOfUnwrittenSegments();
        // A surplus of spares is of no use to an index, or to a step that is larger than a segment.
        return (long) segments.spares().countKept() * nextCapacity() + disk.usableBytes() - owed;
    }

    private long bytesOfUnwrittenSegments() {
        long durable = commits.durableTicket();
        long end = commits.lastTicket();
        long bytes = 0;
        for (int segment = Position.segment(end); Position.of(segment, 0) >= durable && end > durable; segment--) {
            bytes += Math.max(
                    catalog.usage(segment, segment + 1).written(),
                    segments.manifest().capacity(segment));
        }
        return bytes;
    }

    /** A margin for removals, room to copy the fullest segment forward, which new data may make, and a spare. */
    private long reserve(long margin, long newBytes) {
        long fullest = Math.max(catalog.mostLiveBytesInASegment(), newBytes);
        return margin + Math.max(fullest, fullCapacity()) + fullCapacity();
    }

    /** Returns how much dead data may pile up before the reclaimer finds it worth getting at. */
    private long margin() {
        return 2L * nextCapacity() + catalog.liveBytes() / MOST_COPIED_PER_BYTE_GAINED;
    }

    /** While segments are still doubling, draining what has been let in may yet need full ones. */
    private int fullCapacity() {
        return segments.manifest().segmentBytes();
    }

    private int nextCapacity() {
        Manifest manifest = segments.manifest();
        return manifest.capacity(manifest.last() + 1);
    }
}

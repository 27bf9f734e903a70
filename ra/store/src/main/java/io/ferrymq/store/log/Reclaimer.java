package io.ferrymq.store.log;

import io.ferrymq.store.Change;
import io.ferrymq.store.table.LongTable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Gives disk space back, always from the oldest segment. That order is what makes it safe to forget a removal: the
 * entry that it removed lies in the same segment or an older one.
 */
final class Reclaimer {
    /** Copying is cheap when at most one part in this many has to be copied. */
    private static final int CHEAP = 16;

    private final Segments segments;

    private final Catalog catalog;
    private final EntryReader reader;
    private final GroupCommit commits;
    private final DiskSpace space;

    Reclaimer(Segments segments, Catalog catalog, EntryReader reader, GroupCommit commits, DiskSpace space) {
        this.segments = segments;

        this.catalog = catalog;
        this.reader = reader;
        this.commits = commits;
        this.space = space;
    }

    /** Reclaims the oldest segment if that is worth its cost, and tells whether it did. */
    boolean reclaimOne() throws IOException {
        Manifest manifest = segments.manifest();
        int oldest = manifest.first();
        if (oldest >= manifest.last()
                || !isWorthwhile(manifest)
                || !copySurvivorsOf(oldest)
                || isKeptForSnapshot(oldest)) {
            return false;
        }
        commits.sync(commits.lastTicket());
        segments.retireFirst();
        catalog.forget(oldest);
        if (space.isShort()) {
            segments.spares().deleteSurplus();
        }
        return true;
    }

    /**
     * A backlog that nobody drains must be copied to get at the dead segments behind it. Waiting until there is as much
     * dead as live bounds both the disk and the copying to twice the data.
     */
    private boolean isWorthwhile(Manifest manifest) throws IOException {
        Catalog.Usage oldest = catalog.usage(manifest.first(), manifest.first() + 1);
        if (oldest.live() <= Math.max(oldest.written(), manifest.capacity(manifest.first())) / CHEAP) {
            return true;
        }
        Catalog.Usage closed = catalog.usage(manifest.first(), manifest.last());
        long gain = closed.dead() - manifest.capacity(manifest.last());
        return gain > closed.live()
                || (gain > closed.live() / DiskSpace.MOST_COPIED_PER_BYTE_GAINED && space.isShort());
    }

    /**
     * Survivors tend to have the lowest keys, so finding them in the catalog is much quicker than reading the segment.
     * Returns false if there is no room for them all, since a copy that cannot be written would stop the store.
     */
    private boolean copySurvivorsOf(int segment) throws IOException {
        long live = catalog.usage(segment, segment + 1).live();
        // Clients append meanwhile, and a copy that stops half-way has used up room and freed none.
        long slack = Math.min(live, segments.manifest().segmentBytes() / 4);
        if (live > 0 && !space.hasRoomToCopy(live + slack)) {
            return false;
        }
        for (long searchedThrough = LongTable.START; catalog.hasEntriesIn(segment); ) {
            Map<Long, Location> survivors = new LinkedHashMap<>();
            long from = searchedThrough;
            searchedThrough = catalog.findIn(segment, from, survivors);
            if (searchedThrough == from && catalog.hasEntriesIn(segment)) {
                throw new IllegalStateException(
                        "The catalog counts entries in segment " + segment + " that it does not have");
            }
            for (Map.Entry<Long, Location> survivor : survivors.entrySet()) {
                // Large entries pack badly, and others use the disk meanwhile.
                if (!space.hasRoomToCopy(survivor.getValue().size())) {
                    return false;
                }
                copyIfLive(survivor.getKey(), survivor.getValue());
            }
        }
        return true;
    }

    /** Only a segment without live entries stays free once it is. Clients come before a snapshot. */
    private boolean isKeptForSnapshot(int segment) throws IOException {
        LogSnapshot snapshot = catalog.snapshot();
        if (snapshot == null || !snapshot.needs(segment)) {
            return false;
        }
        if (space.isShort()) {
            snapshot.giveUp("the disk is nearly full, and the space that it kept is needed");
            return false;
        }
        return true;
    }

    private void copyIfLive(long key, Location location) throws IOException {
        if (catalog.isAt(key, location)) {
            Change put = reader.read(key);
            if (put != null) {
                catalog.copyForward(put, location);
                commits.syncIfBehind();
            }
        }
    }
}

package io.ferrymq.store.log;

import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.Store;
import io.ferrymq.store.table.LongTable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Knows where each live entry is, and how much of each segment is live. Appends go through it, so that it always agrees
 * with the order of the log. The monitor guards it all.
 */
final class Catalog implements Locator {
    private static final int POSITION = 0;

    /** The size, and above it the flag {@link #BODILESS}. */
    private static final int SHAPE = 1;

    private static final long BODILESS = 1L << Integer.SIZE;
    private static final int KEYS_IN_ONE_LOOK = 1024;

    /** Bytes written, and how many of them are live entries. */
    record Usage(long written, long live) {
        long dead() {
            return written - live;
        }
    }

    private static final class Tally {
        final int segment;
        long written;
        long live;
        int bodiless;

        Tally(int segment) {
            this.segment = segment;
        }
    }

    private final GroupCommit commits;
    private final LongTable<Void> entries = new LongTable<>(2);
    private final Map<Integer, Tally> tallies = new HashMap<>();
    private Tally latest = new Tally(-1);
    private volatile long appendedBytes;
    private @Nullable LogSnapshot snapshot;

    Catalog(GroupCommit commits) {
        this.commits = commits;
    }

    /** Appends the step, and returns its ticket. */
    synchronized long append(Changes step) throws IOException {
        int length = 0;
        for (Change change : step) {
            length = Math.addExact(length, LogFormat.sizeOf(change));
        }
        long position = commits.add(step, length);
        for (Change change : step) {
            int size = LogFormat.sizeOf(change);
            if (change.isPut()) {
                put(change.key(), position, size, change.bodyLength() == 0);
            } else {
                if (snapshot != null) {
                    snapshot.noteRemoval(change.key());
                }
                remove(change.key());
            }
            position += size;
        }
        markWritten(position);
        appendedBytes = appendedBytes + LogFormat.sizeOfBatch(length);
        return position;
    }

    /** Appends a copy of an entry, unless it has been removed since it was read: that would bring it back. */
    synchronized void copyForward(Change put, Location from) throws IOException {
        if (isAt(put.key(), from)) {
            append(new Changes().add(put));
        }
    }

    synchronized void restore(SegmentIndex index) {
        for (IndexCursor change = index.changes(); change.advance(); ) {
            if (change.isPut()) {
                put(change.key(), change.position(), change.size(), change.isBodiless());
            } else {
                remove(change.key());
            }
        }
        markWritten(index.end());
    }

    /** Gives the loader those of the index's puts that are live. */
    synchronized void load(SegmentIndex index, Store.Loader loader, boolean bodilessOnly) {
        for (IndexCursor change = index.changes(); change.advance(); ) {
            if (change.isPut() && (!bodilessOnly || change.isBodiless())) {
                long key = change.key();
                if (entries.seek(key) && entries.get(POSITION) == change.position()) {
                    loader.load(key, change.head());
                }
            }
        }
    }

    synchronized boolean isAt(long key, Location location) {
        return entries.seek(key) && entries.get(POSITION) == location.position();
    }

    @Override
    public synchronized @Nullable Location locate(long key) {
        return entries.seek(key) ? currentLocation() : null;
    }

    /**
     * Looks at the next few keys after this one, and adds the entries that lie in the segment.
     *
     * @return the last key that it looked at
     */
    synchronized long findIn(int segment, long afterKey, Map<Long, Location> found) {
        long key = afterKey;
        for (int left = KEYS_IN_ONE_LOOK; left > 0 && entries.seekAfter(key); left--) {
            key = entries.key();
            if (Position.segment(entries.get(POSITION)) == segment) {
                found.put(key, currentLocation());
            }
        }
        return key;
    }

    /** Returns {@link Long#MAX_VALUE} if there is none. */
    synchronized long keyAfter(long key) {
        return entries.seekAfter(key) ? entries.key() : Long.MAX_VALUE;
    }

    synchronized int entryCount() {
        return entries.size();
    }

    synchronized @Nullable LogSnapshot snapshot() {
        return snapshot;
    }

    synchronized void setSnapshot(@Nullable LogSnapshot open) {
        snapshot = open;
    }

    boolean hasEntriesIn(int segment) {
        return usage(segment, segment + 1).live() > 0;
    }

    synchronized boolean hasBodilessEntriesIn(int segment) {
        return tally(segment).bodiless > 0;
    }

    /** Sums up the segments from the first up to, but not including, the second. */
    synchronized Usage usage(int from, int to) {
        long written = 0;
        long live = 0;
        for (int segment = from; segment < to; segment++) {
            Tally tally = tally(segment);
            written += tally.written;
            live += tally.live;
        }
        return new Usage(written, live);
    }

    /** Returns how much has been appended since the start, as if no two steps shared a batch. */
    long appendedBytes() {
        return appendedBytes;
    }

    synchronized long liveBytes() {
        return tallies.values().stream().mapToLong(tally -> tally.live).sum();
    }

    synchronized long mostLiveBytesInASegment() {
        return tallies.values().stream().mapToLong(tally -> tally.live).max().orElse(0);
    }

    synchronized void forget(int segment) {
        tallies.remove(segment);
    }

    private Location currentLocation() {
        return new Location(entries.get(POSITION), (int) entries.get(SHAPE));
    }

    private void put(long key, long position, int size, boolean bodiless) {
        if (!entries.insert(key)) {
            countCurrent(-1);
        }
        entries.set(POSITION, position);
        entries.set(SHAPE, bodiless ? size | BODILESS : size);
        countCurrent(1);
    }

    private void remove(long key) {
        if (entries.seek(key)) {
            countCurrent(-1);
            entries.remove();
        }
    }

    private void countCurrent(int sign) {
        Tally tally = tally(Position.segment(entries.get(POSITION)));
        long shape = entries.get(SHAPE);
        tally.live += sign * (shape & ~BODILESS);
        tally.bodiless += shape >= BODILESS ? sign : 0;
    }

    private void markWritten(long end) {
        tally(Position.segment(end)).written = Position.offset(end);
    }

    private Tally tally(int segment) {
        if (latest.segment != segment) {
            latest = tallies.computeIfAbsent(segment, Tally::new);
        }
        return latest;
    }
}

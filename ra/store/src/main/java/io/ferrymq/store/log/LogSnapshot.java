package io.ferrymq.store.log;

import static java.util.Objects.requireNonNull;

import io.ferrymq.store.Change;
import io.ferrymq.store.Snapshot;
import io.ferrymq.store.SnapshotLostException;
import io.ferrymq.store.table.LongTable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Walks the catalog by key. Entries never change and new ones have higher keys, so all that it must remember is where
 * those lie that are removed before it gets to them; their segments are not reclaimed meanwhile. Guarded by the
 * {@link Catalog}'s monitor, which is never held during a read.
 */
final class LogSnapshot implements Snapshot {
    private static final int POSITION = 0;
    private static final int SIZE = 1;

    private final Catalog catalog;
    private final EntryReader reader;
    private final GroupCommit commits;
    private final Runnable onRelease;
    private final long highestKey;
    private final long mostRemoved;
    private final long ticket;
    private final long entryCount;
    private final long contentBytes;
    private final Map<Integer, Integer> removedBySegment = new HashMap<>();
    private LongTable<Void> removed = new LongTable<>(2);
    private long readThrough = LongTable.START;
    private @Nullable String lostBecause;

    /**
     * The caller holds the catalog's monitor.
     *
     * @param onRelease told when a segment may have become free to go
     */
    LogSnapshot(
            Catalog catalog,
            EntryReader reader,
            GroupCommit commits,
            Runnable onRelease,
            long highestKey,
            long mostRemoved) {
        this.catalog = catalog;
        this.reader = reader;
        this.commits = commits;
        this.onRelease = onRelease;
        this.highestKey = highestKey;
        this.mostRemoved = mostRemoved;
        ticket = commits.lastTicket();
        entryCount = catalog.entryCount();
        contentBytes = catalog.liveBytes() - entryCount * LogFormat.sizeOfPut(0, 0);
    }

    @Override
    public long entryCount() {
        return entryCount;
    }

    @Override
    public long contentBytes() {
        return contentBytes;
    }

    @Override
    public @Nullable Change next() throws IOException {
        commits.sync(ticket);
        long key = nextKey();
        if (key > highestKey) {
            return null;
        }
        Change put = reader.read(key, this::locate);
        pass(key);
        return requireNonNull(put, "An entry of a snapshot is missing from the store");
    }

    @Override
    public void close() {
        giveUp("it was closed");
    }

    void giveUp(String reason) {
        synchronized (catalog) {
            if (lostBecause == null) {
                lostBecause = reason;
                removed = new LongTable<>(2);
                removedBySegment.clear();
                catalog.setSnapshot(null);
                onRelease.run();
            }
        }
    }

    /** Is called just before the catalog forgets the entry. */
    void noteRemoval(long key) {
        Location location = key > readThrough && key <= highestKey ? catalog.locate(key) : null;
        if (location == null) {
            return;
        }
        removed.insert(key);
        removed.set(POSITION, location.position());
        removed.set(SIZE, location.size());
        removedBySegment.merge(location.segment(), 1, Integer::sum);
        if (removed.size() > mostRemoved) {
            giveUp("over " + mostRemoved + " of its entries were removed before it had read them, which is too many"
                    + " to remember");
        }
    }

    /** Tells whether this has yet to read removed entries in the segment. */
    boolean needs(int segment) {
        synchronized (catalog) {
            return removedBySegment.containsKey(segment);
        }
    }

    private long nextKey() throws SnapshotLostException {
        synchronized (catalog) {
            checkKept();
            return Math.min(
                    catalog.keyAfter(readThrough), removed.seekAfter(readThrough) ? removed.key() : Long.MAX_VALUE);
        }
    }

    private @Nullable Location locate(long key) {
        synchronized (catalog) {
            return removed.seek(key)
                    ? new Location(removed.get(POSITION), (int) removed.get(SIZE))
                    : catalog.locate(key);
        }
    }

    private void pass(long key) throws SnapshotLostException {
        synchronized (catalog) {
            checkKept();
            readThrough = key;
            if (removed.seek(key)) {
                int segment = Position.segment(removed.get(POSITION));
                removed.remove();
                if (removedBySegment.computeIfPresent(segment, (unused, left) -> left == 1 ? null : left - 1) == null) {
                    onRelease.run();
                }
            }
        }
    }

    private void checkKept() throws SnapshotLostException {
        if (lostBecause != null) {
            throw new SnapshotLostException(lostBecause);
        }
    }
}

package io.ferrymq.store.log;

import static java.util.Objects.requireNonNull;

import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.Footprint;
import io.ferrymq.store.Room;
import io.ferrymq.store.Scheduler;
import io.ferrymq.store.Snapshot;
import io.ferrymq.store.Store;
import io.ferrymq.store.disk.Disk;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link Store} on one local disk. It puts the log's parts together; each of them guards its own state. */
public final class LogStore implements Store {
    public static final int DEFAULT_SEGMENT_BYTES = 32 << 20;

    /** The version of the files, and of the entries in them. */
    public static final int FORMAT = LogFormat.VERSION;

    private static final Logger LOG = System.getLogger(LogStore.class.getName());
    private static final long TICK_MILLIS = 100;
    private static final long TRIM_MILLIS = 3000;

    private final Disk disk;
    private final Segments segments;
    private final Indexes indexes;
    private final Health health;
    private final GroupCommit commits;
    private final Catalog catalog;
    private final EntryReader reader;
    private final DiskSpace space;
    private final Reclaimer reclaimer;
    private final Sealer sealer;
    private final Chore ticking;
    private final Chore upkeep;
    private final Chore trimming;

    /** Only until the start. */
    private @Nullable Recovery recovery;

    /** Owned by the upkeep. */
    private int firstUnindexed;

    private LogStore(Disk disk, Segments segments, Scheduler scheduler) throws IOException {
        this.disk = disk;
        this.segments = segments;
        indexes = new Indexes(disk, segments);
        recovery = new Recovery(disk, segments, indexes);
        firstUnindexed = segments.manifest().last();
        health = new Health(scheduler);
        upkeep = new Chore(scheduler, 0, health, this::keepUp);
        ticking = new Chore(scheduler, TICK_MILLIS, health, this::tick);
        trimming = new Chore(scheduler, TRIM_MILLIS, health, segments.spares()::trim);
        commits = new GroupCommit(
                segments, new BatchWriter(segments, upkeep::request, recovery.end()), health, recovery.end());
        catalog = new Catalog(commits);
        recovery.restore(catalog);
        reader = new EntryReader(segments, catalog, commits, health);
        space = new DiskSpace(disk, segments, catalog, commits);
        reclaimer = new Reclaimer(segments, catalog, reader, commits, space);
        sealer = new Sealer(segments, commits);
    }

    /**
     * Opens or creates the log, and takes over the disk.
     *
     * @param segmentBytes the size of a new log's segments, unless the disk is small; an existing log keeps its own
     */
    public static LogStore open(Disk disk, Scheduler scheduler, int segmentBytes) throws IOException {
        Segments segments = null;
        try {
            segments = Segments.open(disk, segmentBytes);
            return new LogStore(disk, segments, scheduler);
        } catch (IOException | RuntimeException e) {
            try (disk) {
                if (segments != null) {
                    segments.close();
                }
            }
            throw e;
        }
    }

    @Override
    public UUID id() {
        return segments.manifest().storeId();
    }

    @Override
    public void load(Loader loader) throws IOException {
        requireNonNull(recovery, "The store has started already").load(catalog, loader, false);
    }

    @Override
    public void loadBodiless(Loader loader) throws IOException {
        requireNonNull(recovery, "The store has started already").load(catalog, loader, true);
    }

    @Override
    public void start(Consumer<IOException> onFailure) {
        recovery = null;
        health.onFailure(onFailure);
        ticking.request();
    }

    @Override
    public long append(Changes changes) throws IOException {
        long ticket = catalog.append(changes);
        ticking.request();
        return ticket;
    }

    @Override
    public void sync(long ticket) throws IOException {
        commits.sync(ticket);
    }

    @Override
    public void syncIfBehind() throws IOException {
        commits.syncIfBehind();
    }

    @Override
    public long durableTicket() {
        return commits.durableTicket();
    }

    @Override
    public byte @Nullable [] readBody(long key) throws IOException {
        Change put = reader.read(key);
        return put == null ? null : put.body();
    }

    /** Returns the whole entry, or null if there is none. */
    public @Nullable Change read(long key) throws IOException {
        return reader.read(key);
    }

    /** Returns the next higher key that has an entry, or {@link Long#MAX_VALUE}. */
    public long keyAfter(long key) {
        return catalog.keyAfter(key);
    }

    /** Returns once all steps so far are durable. */
    public void syncAll() throws IOException {
        commits.sync(commits.lastTicket());
    }

    @Override
    public int sizeOf(long key) {
        Location location = catalog.locate(key);
        return location == null ? 0 : location.size() - LogFormat.sizeOfPut(0, 0);
    }

    @Override
    public Snapshot snapshot(long highestKey, long mostRemoved) {
        synchronized (catalog) {
            if (catalog.snapshot() != null) {
                throw new IllegalStateException("A snapshot is open already");
            }
            LogSnapshot snapshot = new LogSnapshot(catalog, reader, commits, upkeep::request, highestKey, mostRemoved);
            catalog.setSnapshot(snapshot);
            return snapshot;
        }
    }

    @Override
    public Footprint footprint() throws IOException {
        return space.footprint();
    }

    @Override
    public Room roomFor(long bytes) throws IOException {
        Room room = space.roomFor(bytes);
        if (room == Room.PLENTY) {
            return room;
        }
        upkeep.request();
        return segments.spares().deleteSurplus() ? space.roomFor(bytes) : room;
    }

    /** Syncs and seals what has been appended. Nobody may append any more. */
    @Override
    public void close() throws IOException {
        ticking.stop();
        upkeep.stop();
        trimming.stop();
        try (disk;
                segments) {
            if (recovery == null && !health.hasFailed()) {
                sealer.seal();
                segments.spares().deleteSurplus();
            }
            health.noteClosing();
        }
    }

    private boolean tick() throws IOException {
        boolean busy = sealer.tick();
        upkeep.request();
        return busy;
    }

    /** Does the most useful piece of upkeep, and tells whether there may be more. */
    private boolean keepUp() throws IOException {
        boolean reclaimed = reclaimer.reclaimOne();
        prepareSpare();
        if (reclaimed) {
            trimming.request();
            ticking.request();
            return true;
        }
        firstUnindexed = Math.max(firstUnindexed, segments.manifest().first());
        // While consumers keep up, the newest closed segment dies before an index would be of use.
        boolean idle = segments.manifest().sealed() >= commits.lastTicket();
        if (firstUnindexed < segments.manifest().last() - (idle ? 0 : 1)) {
            indexes.ofClosed(firstUnindexed++, ByteBuffer::allocate);
            return true;
        }
        return false;
    }

    private void prepareSpare() {
        try {
            segments.prepareSpare();
        } catch (IOException e) {
            // Most likely the disk is full, which refuses producers by itself and must not stop consumers.
            LOG.log(Level.DEBUG, "Cannot prepare a spare segment", e);
        }
    }
}

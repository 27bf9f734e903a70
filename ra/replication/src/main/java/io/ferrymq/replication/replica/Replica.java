package io.ferrymq.replication.replica;

import io.ferrymq.store.Changes;
import io.ferrymq.store.DeposedException;
import io.ferrymq.store.Scheduler;
import io.ferrymq.store.Store;
import io.ferrymq.store.disk.FileDisk;
import io.ferrymq.store.log.LogStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * This node's store, which takes only what is committed. It is synced now and then, since the Raft log is synced always.
 *
 * <p>It keeps one rule: <em>a key that no entry after the checkpoint touches has its right value.</em> Other keys may be
 * ahead, since a put or a removal overrides whatever was there, and a leader applies the whole log before its broker starts.
 * So a start may apply entries a second time, and a copy may be read from a store that goes on changing, written in place,
 * and broken off anywhere.
 *
 * <p>The monitor guards all changes. Reads need none.
 */
public final class Replica implements Closeable {
    /** A founder's log begins after this, so whoever joins lacks its beginning, and gets a copy of the store. */
    public static final TermIndex FOUNDATION = TermIndex.valueOf(1, 1);

    /** A copy of the leader's store, as of its checkpoint, that has arrived up to a key. */
    private record Copy(TermIndex checkpoint, long reached) {}

    /** A batch that this node proposes, as the leader of a term. */
    private record Proposed(long term, Changes batch) {}

    private final Path directory;
    private final CheckpointFile file;
    private final Scheduler scheduler;
    private final Consumer<IOException> onFailure;
    private final List<ByteString> pieces = new ArrayList<>();
    private volatile LogStore store;
    private boolean started;
    private volatile TermIndex checkpoint;

    /** The last entry that left no batch unfinished. */
    private TermIndex applied;

    private @Nullable Copy copy;
    private @Nullable Proposed proposed;

    public Replica(Path directory, Path checkpointFile, Scheduler scheduler, Consumer<IOException> onFailure)
            throws IOException {
        this.directory = directory;
        this.scheduler = scheduler;
        this.onFailure = onFailure;
        file = new CheckpointFile(checkpointFile);
        checkpoint = file.read();
        applied = checkpoint;
        store = open();
        start();
    }

    /** The caller only reads it. */
    public LogStore store() {
        return store;
    }

    public boolean isEmpty() {
        return store.keyAfter(Range.BEGINNING) == Range.END;
    }

    /** Returns {@link TermIndex#INITIAL_VALUE} until this node has founded or joined a cluster. */
    public TermIndex checkpoint() {
        return checkpoint;
    }

    /** Declares that what the store holds now is what a new cluster begins with. */
    public synchronized void found() throws IOException {
        applied = FOUNDATION;
        makeCheckpoint();
    }

    /** Says what the next parts of this term add up to, which spares the leader two more copies of a large message. */
    public synchronized void expect(long term, Changes batch) {
        proposed = new Proposed(term, batch);
    }

    /** Applies a committed entry, and tells whether its part counted. */
    public synchronized boolean apply(TermIndex entry, ByteString content) throws IOException {
        Part part = Part.decode(content);
        boolean counts = entry.getIndex() > applied.getIndex() && part.term() == entry.getTerm();
        if (counts) {
            take(part);
        }
        pass(entry);
        return counts;
    }

    /** Notes a committed entry that changes nothing in the store. */
    public synchronized void pass(TermIndex entry) {
        copy = null;
        if (pieces.isEmpty() && entry.getIndex() > applied.getIndex()) {
            applied = entry;
        }
    }

    public synchronized TermIndex makeCheckpoint() throws IOException {
        if (!applied.equals(checkpoint)) {
            store.syncAll();
            file.write(applied);
            checkpoint = applied;
        }
        return checkpoint;
    }

    public Range rangeAfter(long key) throws IOException {
        return Range.read(store, key);
    }

    /** Prepares for the ranges of a copy, unless this replica has come as far by itself. */
    public synchronized boolean beginCopy(TermIndex leadersCheckpoint) {
        copy = leadersCheckpoint.getIndex() > applied.getIndex() ? new Copy(leadersCheckpoint, Range.BEGINNING) : null;
        return copy != null;
    }

    public synchronized void continueCopy(TermIndex leadersCheckpoint, Range range) throws IOException {
        checkCopy(leadersCheckpoint, range.after());
        start();
        range.writeTo(store);
        copy = new Copy(leadersCheckpoint, range.through());
    }

    /** Makes the checkpoint of a copy that has arrived whole this replica's own. */
    public synchronized void finishCopy(TermIndex leadersCheckpoint) throws IOException {
        checkCopy(leadersCheckpoint, Range.END);
        pieces.clear();
        pass(leadersCheckpoint);
        makeCheckpoint();
    }

    /** Opens the store afresh, since only one that has not started can be loaded. */
    public synchronized LogStore reopen() throws IOException {
        store.close();
        store = open();
        started = false;
        return store;
    }

    public synchronized void load(Store.Loader loader, boolean bodilessOnly) throws IOException {
        if (started) {
            throw new DeposedException("Another node took the lead while this one's broker was starting.");
        }
        if (bodilessOnly) {
            store.loadBodiless(loader);
        } else {
            store.load(loader);
        }
    }

    /** Ends the time in which the store can be loaded. */
    public synchronized void start() {
        if (!started) {
            started = true;
            store.start(onFailure);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        try {
            makeCheckpoint();
        } finally {
            store.close();
        }
    }

    private LogStore open() throws IOException {
        return LogStore.open(FileDisk.open(directory), scheduler, LogStore.DEFAULT_SEGMENT_BYTES);
    }

    private void take(Part part) throws IOException {
        if (part.first()) {
            // What is left here was begun by a leader that did not last.
            pieces.clear();
        }
        if (proposed != null && proposed.term() < part.term()) {
            proposed = null;
        }
        Changes known = proposed != null && proposed.term() == part.term() ? proposed.batch() : null;
        pieces.add(known == null ? part.piece() : ByteString.EMPTY);
        if (part.last()) {
            start();
            Changes batch = known == null ? ChangeCodec.decode(ByteString.copyFrom(pieces)) : known;
            proposed = null;
            // First, so that the heap holds a large message one time fewer.
            pieces.clear();
            store.append(batch);
            store.syncIfBehind();
        }
    }

    /** An entry that is applied in the middle of a copy may write what the copy had put right, so it ends the copy. */
    private void checkCopy(TermIndex leadersCheckpoint, long needed) throws IOException {
        if (copy == null || !copy.checkpoint().equals(leadersCheckpoint) || copy.reached() < needed) {
            throw new IOException("the copy was interrupted, and must begin again");
        }
    }
}

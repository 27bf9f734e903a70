package io.ferrymq.replication.leader;

import io.ferrymq.replication.replica.Replica;
import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.Footprint;
import io.ferrymq.store.Room;
import io.ferrymq.store.Scheduler;
import io.ferrymq.store.Snapshot;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Store} whose steps are durable once a majority of nodes has synced them. It lasts for one {@link Tenure}. The
 * replica gets a step only when it is committed, so losing the lead leaves nothing to undo.
 */
public final class ReplicatedStore implements Store {
    private static final long LAZY_COMMIT_MILLIS = 100;

    /** The Raft log may grow by this much before it is next purged. */
    private static final long RAFT_RESERVE_BYTES = 192 << 20;

    private final UUID id;
    private final Tenure tenure;
    private final Replica replica;
    private final Store local;
    private final Scheduler scheduler;
    private final Proposals proposals;
    private final AtomicBoolean commitScheduled = new AtomicBoolean();
    private final AtomicBoolean hurried = new AtomicBoolean();
    private volatile boolean closed;

    public ReplicatedStore(UUID id, Tenure tenure, Replica replica, Scheduler scheduler) throws IOException {
        this.id = id;
        this.tenure = tenure;
        this.replica = replica;
        this.scheduler = scheduler;
        local = replica.reopen();
        proposals = new Proposals(tenure, replica);
    }

    @Override
    public UUID id() {
        return id;
    }

    @Override
    public void load(Loader loader) throws IOException {
        replica.load(loader, false);
    }

    @Override
    public void loadBodiless(Loader loader) throws IOException {
        replica.load(loader, true);
    }

    @Override
    public void start(Consumer<IOException> onFailure) {
        replica.start();
        tenure.onEnd(cause -> {
            if (!closed) {
                scheduler.schedule(() -> onFailure.accept(cause), 0);
            }
        });
    }

    @Override
    public void checkInCharge() throws IOException {
        tenure.awaitLease();
    }

    @Override
    public long append(Changes changes) throws IOException {
        tenure.check();
        long ticket = proposals.add(changes);
        if (!commitScheduled.get() && commitScheduled.compareAndSet(false, true)) {
            scheduler.schedule(this::commitLeftovers, LAZY_COMMIT_MILLIS);
        }
        return ticket;
    }

    @Override
    public void sync(long ticket) throws IOException {
        proposals.commit(ticket);
    }

    @Override
    public void syncIfBehind() throws IOException {
        if (proposals.hasAFullBatch() && hurried.compareAndSet(false, true)) {
            scheduler.schedule(this::commitFullBatches, 0);
        }
        proposals.commitIfBehind();
    }

    @Override
    public long durableTicket() {
        return proposals.committedTicket();
    }

    @Override
    public byte @Nullable [] readBody(long key) throws IOException {
        Change change = proposals.uncommitted(key);
        byte[] body = change == null ? local.readBody(key) : bodyAfter(change);
        // Afterwards, since the next leader's changes may have reached the replica meanwhile.
        tenure.check();
        return body;
    }

    @Override
    public int sizeOf(long key) {
        Change change = proposals.uncommitted(key);
        return change == null ? local.sizeOf(key) : change.head().length + change.bodyLength();
    }

    /** The caller appends nothing meanwhile, so this holds it up for one commit. */
    @Override
    public Snapshot snapshot(long highestKey, long mostRemoved) throws IOException {
        proposals.commitAll();
        return local.snapshot(highestKey, mostRemoved);
    }

    @Override
    public Footprint footprint() throws IOException {
        return local.footprint();
    }

    /** New data is written twice: to the Raft log, and to the store. */
    @Override
    public Room roomFor(long bytes) throws IOException {
        return local.roomFor(2 * (bytes + proposals.waitingBytes()) + RAFT_RESERVE_BYTES);
    }

    /** Ends the tenure, and leaves the replica open. */
    @Override
    public void close() {
        closed = true;
        commitLeftovers();
        tenure.depose();
        replica.start();
    }

    private static byte @Nullable [] bodyAfter(Change change) {
        return change.isPut() ? change.body() : null;
    }

    private void commitFullBatches() {
        commitLeftovers();
        hurried.set(false);
    }

    private void commitLeftovers() {
        commitScheduled.set(false);
        try {
            proposals.commitAll();
        } catch (IOException e) {
            // That has ended the tenure, and so the broker hears of it.
        }
    }
}

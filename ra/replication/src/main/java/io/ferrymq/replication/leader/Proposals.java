package io.ferrymq.replication.leader;

import io.ferrymq.replication.replica.ChangeCodec;
import io.ferrymq.replication.replica.Part;
import io.ferrymq.replication.replica.Replica;
import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The steps that a leader's broker has appended, until they are committed. Whoever first needs one proposes it with those
 * around it, as one batch. Only one batch is under way, so none can be committed without those before it.
 *
 * <p>A ticket counts steps. The monitor guards what waits to be proposed, and is never held during a proposal.
 */
final class Proposals {
    private static final int FULL_BATCH_BYTES = 4 << 20;

    /** Those who append are mostly the threads that send heartbeats, so they are held up only to save the heap. */
    private static final long MOST_WAITING_BYTES = Runtime.getRuntime().maxMemory() / 8;

    /** Each node holds a batch several times over, so one that is large enough takes no more steps. */
    private static final class Batch {
        final List<Change> changes = new ArrayList<>();
        long bytes;
        long ticket;
    }

    private final Tenure tenure;
    private final Replica replica;

    /** Fair, so that those whom a batch has served leave before the next one begins. */
    private final Lock proposing = new ReentrantLock(true);

    private final Map<Long, Change> uncommitted = new ConcurrentHashMap<>();
    private final Deque<Batch> waiting = new ArrayDeque<>();
    private volatile long waitingBytes;
    private volatile long lastTicket;
    private volatile long committedTicket;

    Proposals(Tenure tenure, Replica replica) {
        this.tenure = tenure;
        this.replica = replica;
    }

    synchronized long add(Changes step) {
        if (waiting.isEmpty() || waiting.getLast().bytes > FULL_BATCH_BYTES) {
            waiting.add(new Batch());
        }
        Batch batch = waiting.getLast();
        long bytes = 0;
        for (Change change : step) {
            batch.changes.add(change);
            uncommitted.put(change.key(), change);
            bytes += ChangeCodec.sizeOf(change);
        }
        batch.bytes += bytes;
        batch.ticket = lastTicket + 1;
        waitingBytes = waitingBytes + bytes;
        lastTicket = batch.ticket;
        return lastTicket;
    }

    /** Returns the latest change to the key that the replica may not have yet. */
    @Nullable
    Change uncommitted(long key) {
        return uncommitted.get(key);
    }

    long waitingBytes() {
        return waitingBytes;
    }

    long committedTicket() {
        return committedTicket;
    }

    boolean hasAFullBatch() {
        return waitingBytes > FULL_BATCH_BYTES;
    }

    void commitIfBehind() throws IOException {
        while (waitingBytes > MOST_WAITING_BYTES) {
            commit(Math.min(committedTicket + 1, lastTicket));
        }
    }

    void commitAll() throws IOException {
        commit(lastTicket);
    }

    void commit(long ticket) throws IOException {
        while (committedTicket < ticket) {
            proposing.lock();
            try {
                if (committedTicket < ticket) {
                    proposeOldest();
                }
            } finally {
                proposing.unlock();
            }
        }
    }

    private void proposeOldest() throws IOException {
        tenure.check();
        Batch batch;
        synchronized (this) {
            batch = waiting.remove();
            waitingBytes = waitingBytes - batch.bytes;
        }
        try {
            Changes whole = new Changes();
            batch.changes.forEach(whole::add);
            replica.expect(tenure.term(), whole);
            for (Part part : Part.split(tenure.term(), ChangeCodec.encode(batch.changes))) {
                tenure.commit(part);
            }
        } catch (IOException | RuntimeException | Error e) {
            throw tenure.end(e);
        }
        committedTicket = batch.ticket;
        batch.changes.forEach(change -> uncommitted.remove(change.key(), change));
    }
}

package io.ferrymq.store.log;

import io.ferrymq.store.Changes;
import io.ferrymq.store.Gathering;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Shares each sync among all who wait for one. There is no writer thread: the first caller to need the disk leads,
 * unless the {@link Gathering} expects more, and writes everything that has been added; whatever arrives meanwhile goes
 * with the next leader.
 *
 * <p>A ticket is the position at which a step ends. The monitor guards the batches, the waiters and the gathering, and is
 * never held during a write.
 */
final class GroupCommit {
    private static final Logger LOG = System.getLogger(GroupCommit.class.getName());
    private static final int MOST_UNWRITTEN_BYTES = 4 << 20;
    /** The callers are threads, which queue for a core once they are woken. Waiting any longer gains no throughput. */
    private static final double PATIENCE_IN_SYNCS = 2.5;

    private final Segments segments;
    private final BatchWriter writer;
    private final Health health;
    private final Deque<Batch> unwritten = new ArrayDeque<>();
    private final Deque<Waiter> waiters = new ArrayDeque<>();
    private final Gathering gathering = new Gathering(PATIENCE_IN_SYNCS);

    /** While callers are gathering, the one who will lead if the rest do not come. */
    private @Nullable Waiter timekeeper;

    private long end;
    private boolean writing;
    private final AtomicLong stallReportedAt = new AtomicLong(-1);

    private volatile long unwrittenBytes;
    private volatile long lastTicket;
    private volatile long durable;

    GroupCommit(Segments segments, BatchWriter writer, Health health, long end) {
        this.segments = segments;
        this.writer = writer;
        this.health = health;
        this.end = end;
        lastTicket = end;
        durable = end;
    }

    /** Adds a step of this encoded length, and returns the position of its first change. */
    synchronized long add(Changes step, int length) throws IOException {
        health.check();
        Batch batch = batchFor(length);
        long position = batch.nextChange();
        batch.add(step, length);
        end = batch.end();

        lastTicket = position + length;
        unwrittenBytes = unwrittenBytes + length;
        return position;
    }

    long lastTicket() {
        return lastTicket;
    }

    long durableTicket() {
        return durable;
    }

    void syncIfBehind() throws IOException {
        if (unwrittenBytes > MOST_UNWRITTEN_BYTES) {
            sync(lastTicket);
        }
    }

    void sync(long ticket) throws IOException {
        while (durable < ticket) {
            Waiter waiter = new Waiter(ticket);
            List<Batch> batches = leadOrWait(waiter);
            if (batches == null) {
                await(waiter);
            } else if (!batches.isEmpty()) {
                write(batches);
            }
        }
    }

    private void await(Waiter waiter) {
        if (waiter.patienceNanos > 0) {
            waiter.awaitAtMost(waiter.patienceNanos);
            if (leaveIfNobodyLeads(waiter)) {
                return;
            }
        }
        waiter.await(this::reportStall);
    }

    private synchronized boolean leaveIfNobodyLeads(Waiter waiter) {
        if (timekeeper != waiter) {
            return false;
        }
        timekeeper = null;
        waiters.remove(waiter);
        return true;
    }

    /** A leader that is stuck cannot report it, but the {@link Sealer} soon waits behind any. */
    private void reportStall() {
        long position = durable;
        if (stallReportedAt.getAndSet(position) != position) {
            LOG.log(
                    Level.WARNING,
                    () -> "A write to " + segments.describe(Position.segment(position)) + " has taken over "
                            + Waiter.STALL.toSeconds()
                            + " seconds, and sends and commits wait for it. Check the disk.");
        }
    }

    private Batch batchFor(int length) {
        int segment = Position.segment(end);
        int capacity = segments.manifest().capacity(segment);
        Batch batch = unwritten.peekLast();
        if (batch != null && batch.hasRoomFor(length, capacity)) {
            return batch;
        }
        batch = new Batch(end);
        if (Position.offset(end) > 0 && !batch.hasRoomFor(length, capacity)) {
            batch = new Batch(Position.of(segment + 1, 0));
        }
        unwritten.add(batch);
        return batch;
    }

    /** Returns what the caller must write, or null if it must wait for the leader. */
    private synchronized @Nullable List<Batch> leadOrWait(Waiter waiter) throws IOException {
        if (durable >= waiter.ticket) {
            return List.of();
        }
        if (health.hasFailed() && !writing) {
            // They were counting on this caller to lead.
            waiters.forEach(Waiter::wake);
            waiters.clear();
        }
        health.check();
        long patience = writing ? 0 : gathering.patienceNanos(waiters.size() + 1, System.nanoTime());
        if (patience > 0 && timekeeper == null) {
            timekeeper = waiter;
            waiter.patienceNanos = patience;
        }
        if (writing || patience > 0) {
            waiters.add(waiter);
            return null;
        }
        timekeeper = null;
        writing = true;
        List<Batch> batches = List.copyOf(unwritten);
        unwritten.clear();
        unwrittenBytes = 0;
        return batches;
    }

    private void write(List<Batch> batches) throws IOException {
        long start = System.nanoTime();
        try {
            for (Batch batch : batches) {
                writer.write(batch);
                durable = batch.end();
            }
        } catch (IOException | RuntimeException | Error e) {
            throw health.fail(e);
        } finally {
            handOver(start).forEach(Waiter::wake);
        }
    }

    /** Returns whom to wake: first a leader for the next write, if one is needed, and then all who are done. */
    private synchronized Collection<Waiter> handOver(long start) {
        writing = false;
        gathering.synced(waiters.size() + 1, start, System.nanoTime());
        Deque<Waiter> toWake = new ArrayDeque<>(waiters.size());
        boolean needsLeader = true;
        for (int left = waiters.size(); left > 0; left--) {
            Waiter waiter = waiters.remove();
            if (waiter.ticket <= durable || health.hasFailed()) {
                toWake.addLast(waiter);
            } else if (needsLeader) {
                toWake.addFirst(waiter);
                needsLeader = false;
            } else {
                waiters.add(waiter);
            }
        }
        return toWake;
    }
}

package io.ferrymq.broker;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.support.RationedLog;
import io.ferrymq.store.Gathering;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the disk on behalf of one event loop's connections, once for all that the loop has read and for those whom
 * its {@link Gathering} expects. While syncs are quick the loop waits itself, which spares each request two hand-overs;
 * otherwise another thread does, so that a slow disk does not hold up traffic that needs none. Owned by the loop.
 */
public final class Confirmer {
    private static final RationedLog LOG = new RationedLog(Confirmer.class);
    private static final long QUICK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** Anything faster did not wait for the disk, and says nothing about it. */
    private static final long NO_WAIT_NANOS = TimeUnit.MICROSECONDS.toNanos(30);

    /** Waiting any longer for connections adds latency, and next to no throughput. */
    private static final double PATIENCE_IN_SYNCS = 1.5;

    /** Hears of an outcome, on the loop. */
    public interface Callback {
        void done(@Nullable BrokerException failure);
    }

    /** One connection. */
    public final class Caller {
        private long lastRound = -2;

        /** Callbacks run in the order in which they were added. */
        public void add(Confirmation confirmation, Callback callback) {
            waiting.add(new Waiting(confirmation, callback));
            if (lastRound < round) {
                callers++;
                newcomers += lastRound < round - 1 ? 1 : 0;
                lastRound = round;
            }
            scheduleIfIdle();
        }
    }

    private static final class Waiting {
        final Confirmation confirmation;
        final Callback callback;

        @Nullable
        BrokerException failure;

        Waiting(Confirmation confirmation, Callback callback) {
            this.confirmation = confirmation;
            this.callback = callback;
        }
    }

    private final ScheduledExecutorService loop;
    private final Executor syncing;
    private final boolean replicated;
    private final Gathering gathering = new Gathering(PATIENCE_IN_SYNCS);
    private List<Waiting> waiting = new ArrayList<>();
    private boolean busy;
    private @Nullable Future<?> endOfPatience;

    /** Numbers the batches. What follows counts the callers of the one that is growing, and of the one before. */
    private long round;

    private int callers;
    private int callersBefore;

    /** Those who were not in the one before. */
    private int newcomers;

    public Confirmer(ScheduledExecutorService loop, Executor syncing) {
        this(loop, syncing, false);
    }

    /** A replicated store can take seconds over a large message, while clients miss a leader's heartbeats after two, so its loop never waits. */
    public Confirmer(ScheduledExecutorService loop, Executor syncing, boolean replicated) {
        this.replicated = replicated;
        this.loop = loop;
        this.syncing = syncing;
    }

    private void scheduleIfIdle() {
        if (!busy && !waiting.isEmpty()) {
            busy = true;
            loop.execute(this::confirmOrGather);
        }
    }

    private void confirmOrGather() {
        if (endOfPatience != null) {
            endOfPatience.cancel(false);
            endOfPatience = null;
        }
        long patience = gathering.patienceNanos(callers, System.nanoTime());
        if (patience > 0) {
            busy = false;
            endOfPatience = loop.schedule(this::scheduleIfIdle, patience, TimeUnit.NANOSECONDS);
        } else {
            confirm();
        }
    }

    private void confirm() {
        List<Waiting> batch = waiting;
        // A loop that waits itself cannot see who comes meanwhile, so those of the batch before stand in for them.
        int regulars = callersBefore + newcomers;
        waiting = new ArrayList<>();
        round++;
        callersBefore = callers;
        callers = 0;
        newcomers = 0;
        if ((!replicated && gathering.typicalNanos() < QUICK_NANOS) || !handOver(batch, regulars)) {
            await(batch, regulars).run();
        }
    }

    /** Returns false if no thread can be had. */
    private boolean handOver(List<Waiting> batch, int regulars) {
        try {
            syncing.execute(() -> returnToLoop(await(batch, regulars)));
            return true;
        } catch (RejectedExecutionException | OutOfMemoryError e) {
            return false;
        }
    }

    /** Returns what the loop must then do. */
    private Runnable await(List<Waiting> batch, int regulars) {
        long start = System.nanoTime();
        for (Waiting next : batch) {
            try {
                next.confirmation.await();
            } catch (BrokerException e) {
                next.failure = e;
            } catch (RuntimeException | Error e) {
                next.failure = new BrokerException(
                        BrokerException.Reason.OUTCOME_UNKNOWN, "The wait for the disk failed: " + e, e);
                LOG.log(
                        Level.WARNING,
                        () -> "A wait for the disk failed, and its client will ask again. Unless the heap is full,"
                                + " report this as a fault in Ferry.",
                        e);
            }
        }
        long end = System.nanoTime();
        return () -> {
            if (end - start > NO_WAIT_NANOS) {
                gathering.synced(regulars, start, end);
            }
            busy = false;
            scheduleIfIdle();
            batch.forEach(done -> done.callback.done(done.failure));
        };
    }

    private void returnToLoop(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException stopping) {
            // The connections are closed, and their clients will ask again.
        }
    }
}

package io.ferrymq.server;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Waits for the disk on behalf of one event loop's connections, once for all that a pass of the loop has read. While
 * syncs are quick the loop waits itself, which spares each request two hand-overs; otherwise another thread does, so
 * that a slow disk does not hold up traffic that needs none. Owned by the loop.
 */
final class Confirmer {
    private static final long QUICK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
    /** Anything faster did not wait for the disk, and says nothing about it. */
    private static final long NO_WAIT_NANOS = TimeUnit.MICROSECONDS.toNanos(30);

    /** Hears of an outcome, on the loop. */
    interface Callback {
        void done(@Nullable BrokerException failure);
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

    private final Executor loop;
    private final Executor syncing;
    private List<Waiting> waiting = new ArrayList<>();
    private boolean busy;
    private long typicalNanos;

    Confirmer(Executor loop, Executor syncing) {
        this.loop = loop;
        this.syncing = syncing;
    }

    /** Callbacks run in the order in which they were added. */
    void add(Confirmation confirmation, Callback callback) {
        waiting.add(new Waiting(confirmation, callback));
        scheduleIfIdle();
    }

    private void scheduleIfIdle() {
        if (!busy && !waiting.isEmpty()) {
            busy = true;
            loop.execute(this::confirm);
        }
    }

    private void confirm() {
        List<Waiting> batch = waiting;
        waiting = new ArrayList<>();
        if (typicalNanos < QUICK_NANOS) {
            finish(batch, await(batch));
        } else {
            syncing.execute(() -> awaitElsewhere(batch));
        }
    }

    private void awaitElsewhere(List<Waiting> batch) {
        long nanos = await(batch);
        try {
            loop.execute(() -> finish(batch, nanos));
        } catch (RejectedExecutionException stopping) {
            // The connections are closed, and their clients will ask again.
        }
    }

    private static long await(List<Waiting> batch) {
        long start = System.nanoTime();
        for (Waiting next : batch) {
            try {
                next.confirmation.await();
            } catch (BrokerException e) {
                next.failure = e;
            }
        }
        return System.nanoTime() - start;
    }

    private void finish(List<Waiting> batch, long nanos) {
        if (nanos > NO_WAIT_NANOS) {
            typicalNanos += (nanos - typicalNanos) / 8;
        }
        busy = false;
        scheduleIfIdle();
        batch.forEach(done -> done.callback.done(done.failure));
    }
}

package io.ferrymq.replication.leader;

import io.ferrymq.replication.raft.Consensus;
import io.ferrymq.replication.replica.Part;
import io.ferrymq.store.DeposedException;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** One broker's time in charge of the cluster's data, within one term. Once it has ended, it stays so. Thread-safe. */
public final class Tenure {
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final Consensus consensus;
    private final long term;
    private final CompletableFuture<IOException> end = new CompletableFuture<>();
    private volatile long leaseEnd = System.nanoTime();

    public Tenure(Consensus consensus, long term) {
        this.consensus = consensus;
        this.term = term;
    }

    public long term() {
        return term;
    }

    public boolean isDeposed() {
        return end.getNow(null) instanceof DeposedException;
    }

    public IOException depose() {
        return end(new DeposedException("This node no longer leads its cluster."));
    }

    /** Returns what first ended the tenure, for throwing. */
    public IOException end(Throwable cause) {
        end.complete(cause instanceof IOException io ? io : new IOException(cause));
        return end.join();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The listener has nobody to report to.
    void onEnd(Consumer<IOException> listener) {
        end.thenAccept(listener);
    }

    void check() throws IOException {
        if (end.isDone()) {
            throw end.join();
        }
    }

    /** Waits while a majority has not answered of late. Ratis then soon either hears from it, or gives up the lead. */
    void awaitLease() throws IOException {
        check();
        for (long now = System.nanoTime(); now - leaseEnd >= 0; now = System.nanoTime()) {
            long lease = consensus.leaseNanos();
            if (consensus.termAsLeader() != term) {
                throw depose();
            }
            if (lease > 0) {
                leaseEnd = now + lease;
            } else {
                LockSupport.parkNanos(POLL_NANOS);
                check();
            }
        }
    }

    /** Returns once a majority has synced the part, and this node has applied it. Ratis answers when it loses the lead. */
    void commit(Part part) throws IOException {
        if (!consensus.propose(part.encode())) {
            throw depose();
        }
    }
}

package io.ferrymq.server.port;

import io.netty.channel.Channel;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Counts the large frames that a client has yet to read against the broker's budget for them, so that many slow readers
 * cannot fill the heap. A client that has stopped reading keeps its part only while nobody else needs it. Owned by
 * the event loop.
 */
public final class Bulk {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);

    private final Channel channel;
    private final FragmentBudget.Share share;
    private long bytes;
    /** Whether the share may have been given the turn to overdraw, which it must pass on if it holds nothing. */
    private boolean involved;

    private long progressedAt;
    private @Nullable Future<?> progressCheck;

    /** @param onRoom runs on the loop when it is worth asking again, and must lead to {@link #noteFlush} */
    public Bulk(Channel channel, FragmentBudget budget, Runnable onRoom) {
        this.channel = channel;
        share = budget.new Share(() -> Loops.later(channel, () -> {
            involved = true;
            onRoom.run();
        }));
    }

    /** Tells whether this holds some of the budget while others wait for it. */
    public boolean isInTheWay() {
        return bytes > 0 && share.isAwaited();
    }

    public boolean mayGrow() {
        involved = true;
        return share.mayGrow();
    }

    public void add(int frameBytes) {
        involved = true;
        bytes += frameBytes;
        share.holds(bytes);
        if (progressCheck == null) {
            checkProgressIn(PATIENCE_NANOS);
        }
    }

    public void noteProgress() {
        if (bytes > 0) {
            progressedAt = System.nanoTime();
        }
    }

    public void noteFlush(boolean allWritten) {
        if (involved && (allWritten || bytes == 0)) {
            involved = false;
            bytes = 0;
            share.holds(0);
        }
    }

    public void close() {
        share.close();
        if (progressCheck != null) {
            progressCheck.cancel(false);
        }
    }

    private void checkProgressIn(long nanos) {
        progressCheck = channel.eventLoop().schedule(this::checkProgress, nanos, TimeUnit.NANOSECONDS);
    }

    private void checkProgress() {
        progressCheck = null;
        if (bytes == 0) {
            return;
        }
        long leftNanos = PATIENCE_NANOS - (System.nanoTime() - progressedAt);
        if (leftNanos > 0 || !share.isAwaited()) {
            checkProgressIn(leftNanos > 0 ? leftNanos : PATIENCE_NANOS);
        } else {
            channel.pipeline().fireUserEventTriggered(Signal.STALLED);
        }
    }

    /** Goes down the connection's pipeline. */
    public enum Signal {
        /** The client reads nothing, and others wait for the memory that its message takes. */
        STALLED
    }
}

package io.ferrymq.server.stomp;

import io.ferrymq.broker.Confirmer;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.netty.handler.codec.stomp.StompCommand;
import org.jspecify.annotations.Nullable;

/**
 * Answers a client's frames in their order, each once it and all before it are on disk. Frames that arrive together
 * share a sync, with each other and with those of the loop's other connections.
 */
final class Receipts {
    private static final int MOST_WAITING_BYTES = 4 << 20;
    /** Roughly what the objects of one frame that waits for the disk take. */
    private static final int OVERHEAD_BYTES = 128;

    /** Ends the connection, since no later receipt would be true. */
    interface Failure {
        void report(BrokerException cause, @Nullable String receipt);
    }

    private final Confirmer.Caller confirmer;
    private final Outlet outlet;
    private final Valve valve;
    private final Version version;
    private final Failure failure;
    /** The latest acknowledgement that nobody has waited for. */
    private Confirmation lazy = Confirmation.DONE;

    private long waitingBytes;
    private boolean failed;

    Receipts(Confirmer confirmer, Outlet outlet, Valve valve, Version version, Failure failure) {
        this.confirmer = confirmer.new Caller();
        this.outlet = outlet;
        this.valve = valve;
        this.version = version;
        this.failure = failure;
    }

    /** Has the work synced now, as a message must be before anybody sees it, and then sends the receipt, if any. */
    void confirm(Confirmation work, @Nullable String receipt) {
        if (receipt != null) {
            catchUp();
            after(
                    work,
                    receipt,
                    () -> outlet.send(new Head(StompCommand.RECEIPT, version).with(Headers.RECEIPT_ID, receipt)));
        } else if (!isDone(work)) {
            after(work, null, () -> {});
        }
    }

    /** Leaves the work to become durable soon by itself, unless a later receipt must vouch for it. */
    void confirmLazily(Confirmation work) {
        if (!isDone(work)) {
            lazy = work;
        }
    }

    /** Runs the action once all that came before is on disk, and has been answered. */
    void afterAll(Runnable action) {
        catchUp();
        after(Confirmation.DONE, null, action);
    }

    private void catchUp() {
        Confirmation owed = lazy;
        lazy = Confirmation.DONE;
        confirm(owed, null);
    }

    private void after(Confirmation work, @Nullable String receipt, Runnable action) {
        if (waitingBytes == 0 && isDone(work)) {
            finish(null, receipt, action);
            return;
        }
        int bytes = OVERHEAD_BYTES + (receipt == null ? 0 : receipt.length());
        waitingBytes += bytes;
        if (waitingBytes > MOST_WAITING_BYTES) {
            valve.hold(Valve.Hold.DISK);
        }
        confirmer.add(work, cause -> {
            waitingBytes -= bytes;
            if (waitingBytes == 0) {
                valve.release(Valve.Hold.DISK);
            }
            finish(cause, receipt, action);
        });
    }

    private void finish(@Nullable BrokerException cause, @Nullable String receipt, Runnable action) {
        if (failed) {
            return;
        }
        if (cause == null) {
            action.run();
        } else {
            failed = true;
            failure.report(cause, receipt);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Only that very object is known to need no waiting.
    private static boolean isDone(Confirmation work) {
        return work == Confirmation.DONE;
    }
}

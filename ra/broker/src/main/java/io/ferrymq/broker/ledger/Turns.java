package io.ferrymq.broker.ledger;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.store.DamageException;
import io.ferrymq.store.DeposedException;
import io.ferrymq.store.Scheduler;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Lets the broker do one thing at a time. All of its state is guarded by this monitor, and each turn's changes are one
 * atomic step in the store. Turns are short: callers wait for the disk between them, which lets one sync serve many.
 *
 * <p>A refusal must come before a turn changes anything. Any other exception leaves the state in doubt, so it stops the
 * broker; what is on disk is whole, and a restart carries on from there.
 */
public final class Turns {
    /** The most messages that one turn of a long job should handle. */
    public static final int SLICE = 1024;

    /** Once it has read this much from the store, such a turn should end too. */
    public static final int SLICE_BYTES = 1 << 20;

    private static final Logger LOG = System.getLogger(Turns.class.getName());
    private static final long PAUSE_BETWEEN_SLICES_NANOS = 20_000;

    /** A turn with a result. */
    public interface Query<T> {
        T run() throws BrokerException, IOException;
    }

    /** A turn without one. */
    public interface Command {
        void run() throws BrokerException, IOException;
    }

    private final Store store;
    private final Ledger ledger;
    private final Scheduler scheduler;
    private final CompletableFuture<BrokerException> failure = new CompletableFuture<>();
    private final Deque<Action> atEnd = new ArrayDeque<>();
    private List<Runnable> afterwards = new ArrayList<>();
    private volatile boolean stopped;

    public Turns(Store store, Ledger ledger, Scheduler scheduler) {
        this.store = store;
        this.ledger = ledger;
        this.scheduler = scheduler;
    }

    /** Pauses between the turns of a long job, since a monitor that is taken again at once lets nobody else in. */
    public static void giveWay() {
        LockSupport.parkNanos(PAUSE_BETWEEN_SLICES_NANOS);
    }

    public <T> T query(Query<T> query) throws BrokerException {
        T result;
        List<Runnable> callbacks = List.of();
        synchronized (this) {
            checkRunning();
            long stepsBefore = ledger.stepsAppended();
            try {
                store.checkInCharge();
                result = query.run();
                endTurn();
            } catch (IOException | RuntimeException | Error e) {
                throw ledger.stepsAppended() == stepsBefore ? fail(e) : outcomeUnknown(e);
            }
            if (!afterwards.isEmpty()) {
                callbacks = afterwards;
                afterwards = new ArrayList<>();
            }
        }
        callbacks.forEach(Runnable::run);
        return result;
    }

    /** Takes a turn, and returns a way to wait until it is durable. */
    public Confirmation run(Command command) throws BrokerException {
        long ticket = query(() -> {
            command.run();
            return ledger.endStep();
        });
        keepPace();
        return ticket == Ledger.NO_TICKET ? Confirmation.DONE : () -> await(ticket);
    }

    /** Takes a turn, and returns its result once it is durable. */
    public <T> T queryDurably(Query<T> query) throws BrokerException {
        AtomicReference<T> result = new AtomicReference<>();
        run(() -> result.set(query.run())).await();
        return requireNonNull(result.get());
    }

    /** Slows the caller down, between turns, if the disk has fallen behind. */
    public void keepPace() throws BrokerException {
        try {
            store.syncIfBehind();
        } catch (IOException e) {
            throw outcomeUnknown(e);
        }
    }

    /** Takes a turn and waits for it, unless the broker has stopped: then there is nothing left to tidy up. */
    public void runIfRunning(Action action) {
        try {
            run(action::run).await();
        } catch (BrokerException e) {
            LOG.log(Level.DEBUG, "The broker has stopped", e);
        }
    }

    /** Runs the action at the end of the current turn, when all of the turn's messages are in place. */
    public void atEnd(Action action) {
        atEnd.add(action);
    }

    /** Runs a client's callback after the current turn, outside the monitor. */
    public void afterwards(Runnable callback) {
        afterwards.add(callback);
    }

    public long now() {
        return scheduler.now();
    }

    public Alarm newAlarm(Action action) {
        return new Alarm(this, scheduler, action);
    }

    /** Tells the listener once if the broker fails, on a thread that holds no lock. */
    @SuppressWarnings("FutureReturnValueIgnored") // The listener has nobody to report to.
    public void onFailure(Consumer<BrokerException> listener) {
        failure.thenAcceptAsync(listener, task -> scheduler.schedule(task, 0));
    }

    /** Stops the broker, and returns the exception that tells callers why. */
    public BrokerException fail(Throwable cause) {
        boolean deposed = cause instanceof DeposedException;
        String message = deposed
                ? requireNonNull(cause.getMessage())
                : "Ferry's broker has stopped, to protect its data: "
                        + (cause instanceof DamageException ? cause.getMessage() : cause);
        BrokerException exception = new BrokerException(BrokerException.Reason.UNAVAILABLE, message, cause);
        if (failure.complete(exception) && !deposed) {
            LOG.log(Level.ERROR, message + " Mend the cause, and start it again.", cause);
        }
        return exception;
    }

    /** Refuses all later turns. */
    public synchronized void stop() {
        stopped = true;
    }

    void checkRunning() throws BrokerException {
        if (failure.isDone()) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, describeFailure(), failure.join());
        }
        if (stopped) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "Ferry's broker has been shut down.");
        }
    }

    private void endTurn() throws IOException {
        ledger.endStep();
        ledger.runDurableEffects();
        for (Action action = atEnd.poll(); action != null; action = atEnd.poll()) {
            action.run();
        }
        ledger.endStep();
    }

    private void await(long ticket) throws BrokerException {
        try {
            store.sync(ticket);
        } catch (IOException e) {
            throw outcomeUnknown(e);
        }
        if (ledger.hasEffectsUpTo(ticket)) {
            runIfRunning(() -> {});
        }
    }

    private BrokerException outcomeUnknown(Throwable cause) {
        fail(cause);
        return new BrokerException(
                BrokerException.Reason.OUTCOME_UNKNOWN,
                "The operation may or may not have reached the disk. " + describeFailure(),
                cause);
    }

    private String describeFailure() {
        return requireNonNull(failure.join().getMessage());
    }
}

package io.ferrymq.simulation.model;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.transaction.BrokerReceipt.Whereabouts;
import org.jspecify.annotations.Nullable;

/** A letter's place in one backlog. */
final class Copy {
    enum State {
        WAITING,
        LENT,
        PREPARED,
        CONSUMED,
        DEAD_LETTERED,
        /** Its arrival was lost, or it did not outlast a restart. */
        VANISHED
    }

    final Backlog backlog;
    final Letter letter;
    final Operation arrival;

    State state = State.WAITING;

    /** The latest, which is open while the copy is lent or prepared. */
    @Nullable
    Loan loan;

    int failures;
    long retryTime;
    boolean seen;
    boolean moved;
    boolean outlastedACrash;
    boolean outlastedARestart;
    boolean failedBeforeARestart;

    Copy(Backlog backlog, Letter letter, Operation arrival) {
        this.backlog = backlog;
        this.letter = letter;
        this.arrival = arrival;
    }

    boolean isLogged() {
        return letter.isPersistent() && backlog.isDurable();
    }

    boolean isAway() {
        return state == State.LENT || state == State.PREPARED;
    }

    long notBefore() {
        return Math.max(
                retryTime,
                letter.deadAfter() == 0 && letter.envelope().isDelayed()
                        ? letter.envelope().deliveryTime()
                        : 0);
    }

    int priority() {
        return letter.envelope().priority();
    }

    /** Changes the state, and arranges to restore all that the store keeps of this copy if the operation is lost. */
    void become(State next, Operation operation) {
        if (isLogged()) {
            State stateBefore = state;
            int failuresBefore = failures;
            long retryTimeBefore = retryTime;
            operation.ifLost(() -> {
                state = stateBefore;
                failures = failuresBefore;
                retryTime = retryTimeBefore;
            });
        }
        state = next;
    }

    void restart(boolean clean) {
        if (!isLogged()) {
            state = state == State.CONSUMED ? state : State.VANISHED;
        } else if (state == State.LENT) {
            state = State.WAITING;
            seen |= requireNonNull(loan).whereabouts != Whereabouts.PREFETCHED;
        }
        outlastedACrash |= !clean;
        outlastedARestart = true;
        failedBeforeARestart = failures > 0;
    }

    @Override
    public String toString() {
        return letter + " in " + backlog;
    }
}

package io.ferrymq.simulation.model;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.transaction.BrokerReceipt.Whereabouts;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.FeedRequest;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.SubscriptionName;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.simulation.machine.Machine;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.simulation.support.Trace;
import io.ferrymq.store.Room;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the broker should hold. Each operation changes it at once, and is undone if a crash turns out to have lost it.
 * That is allowed only if nobody was told of it, or saw what it did.
 */
public final class Model {
    /** The documented quarter of a second. */
    private static final int MOST_UNSYNCED_MILLIS = 250;

    /** A call on the broker. */
    public interface Call {
        Confirmation run() throws BrokerException;
    }

    /** A call that the broker has taken, and the way to wait for it. */
    public record Taken(Operation operation, Confirmation confirmation) {}

    private final Machine machine;
    private final Trace trace;
    private final List<Backlog> backlogs = new ArrayList<>();
    private final Deque<Operation> sinceStart = new ArrayDeque<>();

    public Model(Machine machine, Trace trace) {
        this.machine = machine;
        this.trace = trace;
    }

    /** Is called just before the broker is. */
    public Operation begin() {
        machine.roomAnswers().clear();
        Operation operation = new Operation(machine.history.steps() + 1);
        sinceStart.push(operation);
        return operation;
    }

    /** Makes the call, and applies its effect unless the broker has logged nothing and thrown. */
    public Taken perform(Call call, Consumer<Operation> effect) throws BrokerException {
        Operation operation = begin();
        Confirmation confirmation;
        try {
            confirmation = call.run();
        } catch (BrokerException e) {
            if (hasLogged(operation)) {
                effect.accept(operation);
            }
            throw e;
        }
        effect.accept(operation);
        return new Taken(operation, confirmation);
    }

    public boolean hasLogged(Operation operation) {
        return machine.history.steps() >= operation.step;
    }

    public void confirm(Operation operation) {
        checkSynced(operation, "a request");
        operation.confirm();
    }

    /** Expects the broker to sync the operation soon, though nobody waits for it. */
    public void expectSoon(Operation operation) {
        machine.clock.schedule(
                () -> {
                    if (!machine.hasHadAFault()) {
                        confirm(operation);
                    }
                },
                MOST_UNSYNCED_MILLIS);
    }

    public void restart(Machine.Survival survival) {
        for (Operation operation : sinceStart) {
            if (operation.step > survival.steps()) {
                operation.undo();
            }
            operation.confirm();
        }
        sinceStart.clear();
        for (Backlog backlog : backlogs) {
            backlog.readers.clear();
            backlog.deleted |= !backlog.isDurable();
            backlog.copies.forEach(copy -> copy.restart(survival.clean()));
        }
        backlogs.removeIf(backlog -> backlog.deleted);
    }

    public List<Backlog> backlogs() {
        List<Backlog> existing = new ArrayList<>(backlogs);
        existing.removeIf(backlog -> backlog.deleted);
        return existing;
    }

    public Backlog queue(String name) {
        for (Backlog backlog : backlogs) {
            if (backlog.subscription == null && backlog.name.equals(name)) {
                return backlog;
            }
        }
        Backlog queue = new Backlog(name, null);
        backlogs.add(queue);
        return queue;
    }

    public @Nullable Backlog findSubscription(SubscriptionName name) {
        for (Backlog backlog : backlogs) {
            if (!backlog.deleted
                    && backlog.subscription != null
                    && backlog.subscription.terms().name().equals(name)) {
                return backlog;
            }
        }
        return null;
    }

    public Backlog subscribe(Subscription subscription, Operation operation) {
        SubscriptionName name = subscription.terms().name();
        Backlog existing = findSubscription(name);
        if (existing != null && subscription.equals(existing.subscription)) {
            return existing;
        }
        if (existing != null) {
            trace.note(Event.SUBSCRIPTION_REPLACED, existing);
            delete(existing, operation);
        }
        Backlog backlog = new Backlog(subscription.topics().pattern + "." + name.name(), subscription);
        backlogs.add(backlog);
        if (backlog.isDurable()) {
            operation.ifLost(() -> backlog.deleted = true);
        }
        return backlog;
    }

    public void delete(Backlog durableSubscription, Operation operation) {
        durableSubscription.deleted = true;
        operation.ifLost(() -> durableSubscription.deleted = false);
    }

    public Reader attach(Backlog backlog, FeedRequest request, Filter filter, long connection) {
        Reader reader = new Reader(backlog, request, filter, connection);
        backlog.readers.add(reader);
        trace.note(Event.CONSUMER_OPENED, reader);
        return reader;
    }

    public void detach(Reader reader) {
        trace.note(Event.CONSUMER_CLOSED, reader);
        reader.closed = true;
        reader.backlog.readers.remove(reader);
        reader.backlog.deleted |= !reader.backlog.isDurable() && !reader.backlog.hasReaders();
    }

    public void commit(Work work, Operation operation) {
        for (Loan loan : work.loans()) {
            loan.copy.become(Copy.State.CONSUMED, operation);
        }
        for (Letter letter : work.sends()) {
            send(letter, operation);
        }
    }

    public void send(Letter letter, Operation operation) {
        trace.note(letter.isPersistent() ? Event.SENT_PERSISTENT : Event.SENT_NON_PERSISTENT, letter);
        Address destination = letter.envelope().destination();
        if (!destination.isTopic()) {
            add(queue(destination.name()), letter, operation);
            return;
        }
        for (Backlog backlog : backlogs) {
            if (!backlog.deleted && backlog.subscription != null && backlog.subscription.wants(letter)) {
                add(backlog, letter, operation);
            }
        }
    }

    public void putBack(Loan loan) {
        trace.note(Event.PUT_BACK, loan);
        loan.copy.state = Copy.State.WAITING;
    }

    public void rollBack(List<Loan> loans, Operation operation) {
        for (Loan loan : loans) {
            Copy copy = loan.copy;
            if (loan.excuseMillis == Receipt.NOT_EXCUSED
                    && copy.failures + 1 >= loan.retries().maxAttempts()
                    && !copy.backlog.isOfDeadLetters()
                    && hasRoomForADeadLetter()) {
                trace.note(Event.DEAD_LETTERED, copy);
                copy.become(Copy.State.DEAD_LETTERED, operation);
                add(queue("DLQ." + copy.backlog.name), copy.letter.dead(copy.failures + 1), operation);
            } else {
                retry(loan, operation);
            }
        }
    }

    /** Settles a loan whose connection has ended. */
    public void abandon(Loan loan, Operation operation) {
        Copy copy = loan.copy;
        trace.note(Event.ABANDONED, copy);
        if (loan.whereabouts != Whereabouts.HERE
                && requireNonNull(loan.reader).request.automatic()
                && !copy.letter.isPersistent()) {
            copy.become(Copy.State.CONSUMED, operation);
        } else if (loan.whereabouts == Whereabouts.PREFETCHED) {
            offerAgain(copy, 0, operation);
        } else {
            retry(loan, operation);
        }
    }

    void checkSynced(Operation operation, Object what) {
        Invariant.NOTHING_IS_CONFIRMED_OR_SEEN_UNSYNCED.check(
                operation.isConfirmed() || !operation.isLasting() || machine.isSynced(operation.step),
                () -> what + " needs step " + operation.step + ", which is not synced");
    }

    private boolean hasRoomForADeadLetter() {
        boolean room = machine.roomAnswers().poll() != Room.NONE;
        trace.noteIf(!room, Event.DEAD_LETTER_PUT_OFF);
        return room;
    }

    private void retry(Loan loan, Operation operation) {
        Copy copy = loan.copy;
        if (loan.excuseMillis != Receipt.NOT_EXCUSED) {
            trace.note(Event.EXCUSED, copy, loan.excuseMillis);
            offerAgain(copy, loan.excuseMillis, operation);
            return;
        }
        RetryPolicy retries = loan.retries();
        long delay = Math.min(retries.delayMillis() << Math.min(copy.failures, 20), retries.maxDelayMillis());
        trace.note(Event.RETRIED, copy, delay);
        offerAgain(copy, delay, operation);
        copy.failures++;
    }

    private void offerAgain(Copy copy, long delayMillis, Operation operation) {
        copy.become(Copy.State.WAITING, operation);
        copy.seen = true;
        copy.retryTime = delayMillis == 0 ? 0 : machine.clock.now() + delayMillis;
    }

    static void add(Backlog backlog, Letter letter, Operation operation) {
        Copy copy = new Copy(backlog, letter, operation);
        backlog.copies.add(copy);
        if (copy.isLogged()) {
            operation.ifLost(() -> copy.state = Copy.State.VANISHED);
        }
    }
}

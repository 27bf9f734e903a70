package io.ferrymq.simulation.model;

import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.simulation.machine.Machine;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.simulation.support.Trace;
import org.jspecify.annotations.Nullable;

/** Judges what consumers get. */
public final class Deliveries {
    private final Machine machine;
    private final Model model;
    private final Trace trace;

    public Deliveries(Machine machine, Model model, Trace trace) {
        this.machine = machine;
        this.model = model;
        this.trace = trace;
    }

    /** Takes the result of a fetch, and returns its loan if there was a message. */
    public @Nullable Loan judge(Reader reader, @Nullable Delivery delivery) {
        Outlook outlook = new Outlook(reader, machine.clock.now());
        if (delivery == null) {
            outlook.checkNothing();
            trace.noteIf(outlook.hasUnconfirmed(), Event.UNSYNCED_MESSAGE_WITHHELD);
            return null;
        }
        Copy copy = findWaiting(reader.backlog, Letter.numberOf(delivery.message()));
        trace.note(Event.DELIVERED, copy.letter, reader, delivery.count());
        model.checkSynced(copy.arrival, copy);
        copy.letter.checkIntact(delivery.message(), copy.moved);
        outlook.checkNext(copy);
        checkCount(copy, delivery.count());
        noteKind(reader, copy, outlook);
        copy.state = Copy.State.LENT;
        copy.loan = new Loan(copy, reader, delivery.receipt());
        return copy.loan;
    }

    /** Checks that consumers have had all that there was to have. */
    public void checkDrained() {
        for (Backlog backlog : model.backlogs()) {
            for (Copy copy : backlog.copies) {
                if (copy.state == Copy.State.WAITING || copy.isAway()) {
                    Invariant.NOTHING_CONFIRMED_IS_LOST.check(
                            copy.letter.hasExpiredBy(machine.clock.now()), () -> copy + " never came");
                    trace.note(Event.EXPIRED);
                }
            }
        }
    }

    private static Copy findWaiting(Backlog backlog, long number) {
        Copy copy = backlog.latestCopyOf(number);
        if (copy != null && copy.state == Copy.State.WAITING) {
            return copy;
        }
        Invariant broken;
        if (copy == null || copy.state == Copy.State.VANISHED) {
            broken = backlog.isOfDeadLetters() ? Invariant.ONE_DEAD_LETTER : Invariant.NOTHING_ROLLED_BACK_APPEARS;
        } else {
            broken = switch (copy.state) {
                case DEAD_LETTERED -> Invariant.ONE_DEAD_LETTER;
                case PREPARED -> Invariant.PREPARED_BRANCHES_SURVIVE;
                default -> Invariant.NOTHING_COMMITTED_REPEATS;
            };
        }
        throw broken.broken(
                "m" + number + " comes from " + backlog + ", where it is " + (copy == null ? "unknown" : copy.state),
                null);
    }

    private static void checkCount(Copy copy, int count) {
        int least = Math.max(copy.failures + 1, copy.seen ? 2 : 1);
        int most = Math.max(least, copy.outlastedACrash ? 2 : 1);
        Invariant.ATTEMPTS_STAY_COUNTED.check(
                count >= least && count <= most, () -> copy + " has the delivery count " + count + ", not " + least);
    }

    private void noteKind(Reader reader, Copy copy, Outlook outlook) {
        Letter letter = copy.letter;
        trace.noteIf(letter.message().size() > machine.segmentBytes, Event.DELIVERED_LARGE);
        trace.noteIf(letter.envelope().isDelayed(), Event.DELIVERED_AFTER_A_DELAY);
        trace.noteIf(letter.group() != 0, Event.DELIVERED_IN_A_GROUP);
        trace.noteIf(letter.deadAfter() > 0, Event.DELIVERED_DEAD_LETTER);
        trace.noteIf(outlook.hasEarlierOfLowerPriority(copy), Event.DELIVERED_BY_PRIORITY);
        trace.noteIf(reader.filter != Filter.ALL, Event.DELIVERED_BY_SELECTOR);
        trace.noteIf(copy.outlastedARestart, Event.DELIVERED_AFTER_A_RESTART);
        trace.noteIf(copy.failedBeforeARestart, Event.DELIVERED_WITH_ATTEMPTS_FROM_BEFORE_A_RESTART);
        trace.noteIf(machine.space.isFilledByOthers(), Event.DELIVERED_ON_A_FULL_DISK);
        Subscription subscription = copy.backlog.subscription;
        if (subscription != null) {
            trace.noteIf(subscription.topics().covered.size() > 1, Event.DELIVERED_BY_WILDCARD);
            trace.noteIf(subscription.terms().shared(), Event.DELIVERED_TO_A_SHARED_SUBSCRIPTION);
            trace.noteIf(subscription.terms().durable(), Event.DELIVERED_TO_A_DURABLE_SUBSCRIPTION);
        }
    }
}

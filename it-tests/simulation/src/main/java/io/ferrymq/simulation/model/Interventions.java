package io.ferrymq.simulation.model;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.MessageInfo;
import io.ferrymq.simulation.machine.Machine;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.simulation.support.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Judges what an operator sees, and follows what an operator does. */
public final class Interventions {
    private final Machine machine;
    private final Model model;
    private final Trace trace;

    public Interventions(Machine machine, Model model, Trace trace) {
        this.machine = machine;
        this.model = model;
        this.trace = trace;
    }

    public void checkFigures(Backlog backlog, BacklogInfo info) {
        Invariant.PAUSES_HOLD.check(info.paused() == backlog.paused, () -> backlog + " is shown as " + info);
        List<Copy> held = backlog.copies.stream()
                .filter(copy -> copy.state == Copy.State.WAITING || copy.isAway())
                .toList();
        // The broker drops expired messages when it likes, and may or may not show those that are unconfirmed.
        if (held.stream().allMatch(copy -> copy.arrival.isConfirmed() && !hasExpired(copy))) {
            trace.note(Event.FIGURES_CHECKED);
            long bytes = held.stream()
                    .mapToLong(copy -> copy.letter.message().size())
                    .sum();
            long away = held.stream().filter(Copy::isAway).count();
            Invariant.OPERATORS_SEE_WHAT_IS_THERE.check(
                    info.depth() == held.size()
                            && info.consumers() == backlog.readers.size()
                            && info.inFlight() >= away
                            && info.inFlight() <= away + woken(backlog)
                            && (backlog.isOfDeadLetters() ? info.bytes() >= bytes : info.bytes() == bytes),
                    () -> backlog + " holds " + held + ", and is shown as " + info);
        }
    }

    /** Checks a whole listing of a backlog's messages, and returns their letters. */
    public List<Letter> checkListing(Backlog backlog, List<MessageInfo> listed) {
        Map<String, Copy> waiting = new LinkedHashMap<>();
        for (Copy copy : backlog.copies) {
            if (copy.state == Copy.State.WAITING && !hasExpired(copy)) {
                waiting.put(copy.letter.envelope().messageId(), copy);
            }
        }
        List<Letter> letters = new ArrayList<>();
        for (MessageInfo message : listed) {
            Copy copy = waiting.remove(message.id());
            Invariant.OPERATORS_SEE_WHAT_IS_THERE.check(copy != null, () -> message + " does not wait in " + backlog);
            model.checkSynced(requireNonNull(copy).arrival, copy);
            letters.add(copy.letter);
        }
        waiting.values().removeIf(copy -> !copy.arrival.isConfirmed());
        Invariant.OPERATORS_SEE_WHAT_IS_THERE.check(
                waiting.size() <= woken(backlog), () -> "a listing leaves out " + waiting.values());
        return letters;
    }

    public void setPaused(Backlog backlog, boolean paused, Operation operation) {
        trace.note(paused ? Event.PAUSED : Event.RESUMED, backlog);
        boolean before = backlog.paused;
        backlog.paused = paused;
        if (backlog.isDurable() && before != paused) {
            operation.ifLost(() -> backlog.paused = before);
        }
    }

    public void deleteQueue(Backlog queue, Operation operation) {
        trace.note(Event.QUEUE_DELETED, queue);
        if (queue.paused) {
            setPaused(queue, false, operation);
        }
        for (Copy copy : queue.copies) {
            if (copy.state == Copy.State.WAITING) {
                copy.become(Copy.State.CONSUMED, operation);
            }
        }
    }

    public void purge(Backlog backlog, Letter letter, Operation operation) {
        trace.note(Event.PURGED, letter, backlog);
        remove(backlog, letter, operation);
    }

    /** A dead letter that moves is being sent back. */
    public void move(Backlog from, Letter letter, Backlog to, Operation operation) {
        Event redrive = to.subscription == null ? Event.SENT_BACK_TO_A_QUEUE : Event.SENT_BACK_TO_A_SUBSCRIPTION;
        trace.note(from.isOfDeadLetters() ? redrive : Event.MOVED, letter, to);
        remove(from, letter, operation);
        Model.add(to, from.isOfDeadLetters() ? letter.revived() : letter, operation);
        requireNonNull(to.latestCopyOf(letter.number())).moved = true;
    }

    private void remove(Backlog backlog, Letter letter, Operation operation) {
        Copy copy = requireNonNull(backlog.latestCopyOf(letter.number()));
        trace.noteIf(copy.notBefore() > machine.clock.now(), Event.DELAYED_MESSAGE_REMOVED);
        copy.become(Copy.State.CONSUMED, operation);
    }

    private boolean hasExpired(Copy copy) {
        return copy.letter.hasExpiredBy(machine.clock.now());
    }

    /** So many messages may have been put aside. */
    private static long woken(Backlog backlog) {
        return backlog.readers.stream().filter(reader -> reader.woken).count();
    }
}

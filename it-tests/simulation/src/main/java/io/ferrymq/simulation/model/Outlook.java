package io.ferrymq.simulation.model;

import static java.util.Objects.requireNonNull;

import io.ferrymq.simulation.support.Invariant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What one reader may get, and must get, at one moment. The model leaves the broker a choice only where a client could
 * not tell: a timer is due this very millisecond, a send is not confirmed yet, or a woken reader has yet to come for its
 * message.
 */
final class Outlook {
    private final Reader reader;
    private final List<Copy> copies;
    private final long now;

    /** So many messages may have been put aside for others. */
    private final int othersWoken;

    Outlook(Reader reader, long now) {
        this.reader = reader;
        this.now = now;
        copies = reader.backlog.copies;
        int woken = 0;
        for (Reader other : reader.backlog.readers) {
            woken += other != reader && other.woken ? 1 : 0;
        }
        othersWoken = woken;
    }

    /** Checks that the broker was right to have nothing for the reader. */
    void checkNothing() {
        if (reader.backlog.paused || (reader.isStrict() && any(copy -> holdsLine(copy, now - 1)))) {
            return;
        }
        List<Copy> owed = all(copy -> isReady(copy) && copy.arrival.isConfirmed() && !groupMayBeBusy(copy));
        Invariant.NOTHING_CONFIRMED_IS_LOST.check(
                owed.size() <= othersWoken, () -> reader + " gets nothing, and is owed " + owed);
    }

    /** Checks that the broker was right to deliver this copy, which was waiting. */
    void checkNext(Copy next) {
        Invariant.PAUSES_HOLD.check(!reader.backlog.paused, () -> next + " comes during a pause");
        Invariant.TIMES_ARE_KEPT.check(next.notBefore() <= now, () -> next + " comes early");
        Invariant.TIMES_ARE_KEPT.check(!next.letter.hasExpiredBy(now), () -> next + " has expired");
        Invariant.NOTHING_ROLLED_BACK_APPEARS.check(
                reader.filter.selects(next.letter), () -> reader + " does not select " + next);

        List<Copy> blocking = all(copy -> blocks(copy, next));
        Invariant.ORDER_HOLDS.check(blocking.isEmpty(), () -> reader + " gets " + next + " ahead of " + blocking);

        List<Copy> passed = all(copy -> isReady(copy) && mustPrecede(copy, next));
        Invariant.ORDER_HOLDS.check(
                passed.size() <= othersWoken
                        && passed.stream().noneMatch(copy -> copy.letter.sharesGroupWith(next.letter)),
                () -> reader + " gets " + next + " before " + passed);
    }

    boolean hasUnconfirmed() {
        return any(copy -> isReady(copy) && copy.isLogged() && !copy.arrival.isConfirmed());
    }

    boolean hasEarlierOfLowerPriority(Copy next) {
        return any(copy -> isReady(copy) && copy.priority() < next.priority() && arrivedBefore(copy, next));
    }

    private boolean blocks(Copy copy, Copy next) {
        if (!copy.isAway() && copy.letter.hasExpiredBy(now)) {
            return false;
        }
        return (reader.isStrict() && holdsLine(copy, now))
                || (copy.letter.sharesGroupWith(next.letter) && closesGroup(copy));
    }

    private boolean mustPrecede(Copy copy, Copy next) {
        if (copy == next || copy.priority() < next.priority()) {
            return false;
        }
        // A woken reader's message was chosen when it was woken.
        if (!copy.letter.sharesGroupWith(next.letter)
                && (groupMayBeBusy(copy) || (reader.woken && copy.letter.group() != 0))) {
            return false;
        }
        if (copy.priority() > next.priority()) {
            return copy.arrival.isConfirmed() && !reader.woken;
        }
        if (copy.letter.isPersistent() != next.letter.isPersistent() || !arrivedBefore(copy, next)) {
            return false;
        }
        return copy.isLogged() || copy.arrival.isConfirmed();
    }

    private boolean arrivedBefore(Copy copy, Copy other) {
        return copies.indexOf(copy) < copies.indexOf(other);
    }

    private boolean isReady(Copy copy) {
        return copy.state == Copy.State.WAITING
                && copy.notBefore() < now
                && !copy.letter.hasExpiredBy(now)
                && reader.filter.selects(copy.letter);
    }

    private boolean groupMayBeBusy(Copy copy) {
        return copy.letter.group() != 0
                && (othersWoken > 0
                        || any(other -> other.letter.sharesGroupWith(copy.letter)
                                && (other.isAway() || awaitsRetry(other, now - 1))));
    }

    private boolean closesGroup(Copy copy) {
        return copy.isAway() ? !reader.mayJoin(requireNonNull(copy.loan).reader) : awaitsRetry(copy, now);
    }

    private boolean holdsLine(Copy copy, long time) {
        if (!reader.filter.selects(copy.letter)) {
            return false;
        }
        if (copy.state == Copy.State.PREPARED) {
            Reader holder = requireNonNull(copy.loan).reader;
            return holder == null || holder.isStrict();
        }
        return awaitsRetry(copy, time);
    }

    private static boolean awaitsRetry(Copy copy, long time) {
        return copy.state == Copy.State.WAITING && copy.retryTime > time;
    }

    private boolean any(Predicate<Copy> test) {
        for (Copy copy : copies) {
            if (test.test(copy)) {
                return true;
            }
        }
        return false;
    }

    private List<Copy> all(Predicate<Copy> test) {
        List<Copy> found = new ArrayList<>(0);
        for (Copy copy : copies) {
            if (test.test(copy)) {
                found.add(copy);
            }
        }
        return found;
    }
}

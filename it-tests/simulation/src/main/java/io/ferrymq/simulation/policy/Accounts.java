package io.ferrymq.simulation.policy;

import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.admin.DeadLetters;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.simulation.model.Operation;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.simulation.support.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for every copy of every message. When the broker moves one is its own affair, so this knows only that a copy
 * is in its place or in that place's exit, and checks that a policy explains where it turns up.
 */
final class Accounts {
    /** A message in one place. */
    record Copy(Place place, long number) {}

    private final Trace trace;
    private final int limit;
    private final Map<Copy, EncodedMessage> owed = new LinkedHashMap<>();
    /** In the order of their arrival, consumed ones too. */
    private final List<Copy> arrivals = new ArrayList<>();

    private final Set<Copy> seenInExit = new HashSet<>();

    Accounts(Trace trace, int limit) {
        this.trace = trace;
        this.limit = limit;
    }

    void commit(List<EncodedMessage> sends, List<Copy> received, Operation operation) {
        for (Copy copy : received) {
            EncodedMessage message = requireNonNull(owed.remove(copy));
            operation.ifLost(() -> owed.put(copy, message));
        }
        for (EncodedMessage message : sends) {
            for (Place place : Place.values()) {
                if (place.address.equals(message.envelope().destination())) {
                    arrive(new Copy(place, numberOf(message)), message, operation);
                }
            }
        }
    }

    long depthOf(Place place) {
        return owed.keySet().stream().filter(copy -> copy.place() == place).count();
    }

    /** Checks a delivery from a place or its exit, and returns which copy it is. */
    Copy judge(Place place, boolean fromExit, EncodedMessage delivered, long now) {
        Copy copy = new Copy(place, numberOf(delivered));
        trace.note(Event.DELIVERED, copy, fromExit);
        EncodedMessage sent = owed.get(copy);
        if (sent == null) {
            throw Invariant.NOTHING_COMMITTED_REPEATS.broken(copy + " comes, and is not owed", null);
        }
        Invariant.BODIES_ARE_INTACT.check(delivered.body().equals(sent.body()), () -> copy + " has changed");
        boolean expired = hasExpired(copy, now);
        if (fromExit) {
            seenInExit.add(copy);
            checkExit(copy, delivered.properties(), expired);
        } else {
            Invariant.ONE_DEAD_LETTER.check(!seenInExit.contains(copy), () -> copy + " is back from its exit");
            Invariant.TIMES_ARE_KEPT.check(!expired, () -> copy + " has expired");
        }
        return copy;
    }

    /** @param anyMayDrop whether what should have been moved may have been dropped instead */
    void checkDrained(boolean anyMayDrop, long now) {
        for (Copy copy : owed.keySet()) {
            Invariant.NOTHING_CONFIRMED_IS_LOST.check(
                    (copy.place() == Place.RING || (anyMayDrop && copy.place().exit != null))
                            && (mayBePushedOut(copy) || hasExpired(copy, now)),
                    () -> copy + " never came");
            trace.note(Event.DROPPED_BY_POLICY, copy);
        }
    }

    private void arrive(Copy copy, EncodedMessage message, Operation operation) {
        owed.put(copy, message);
        arrivals.add(copy);
        operation.ifLost(() -> {
            owed.remove(copy);
            arrivals.remove(copy);
        });
    }

    private void checkExit(Copy copy, Map<String, @Nullable Object> properties, boolean expired) {
        String failure = String.valueOf(properties.get(DeadLetters.FAILURE));
        boolean explained;
        if (failure.startsWith("Expired")) {
            trace.note(Event.EXPIRED_TO_A_QUEUE);
            explained = expired;
        } else if (failure.startsWith("Overflow")) {
            trace.note(Event.PUSHED_OUT_TO_DEAD_LETTERS);
            explained = mayBePushedOut(copy);
        } else {
            trace.note(Event.DEAD_LETTERED_BY_POLICY);
            explained = copy.place() == Place.SPILLING
                    && properties.get(DeadLetters.ATTEMPTS) instanceof Integer attempts
                    && attempts >= Place.ATTEMPTS;
        }
        Invariant.POLICIES_HOLD.check(
                explained && copy.place().origin().equals(properties.get(DeadLetters.ORIGIN)),
                () -> copy + " has been moved with " + properties);
    }

    private boolean hasExpired(Copy copy, long now) {
        long expiration = requireNonNull(owed.get(copy)).envelope().expiration();
        return expiration != 0 && expiration <= now;
    }

    private boolean mayBePushedOut(Copy copy) {
        return arrivals.stream()
                        .dropWhile(other -> !other.equals(copy))
                        .filter(other -> other.place() == copy.place())
                        .count()
                > limit;
    }

    private static long numberOf(EncodedMessage message) {
        return message.envelope().id().getLeastSignificantBits();
    }
}

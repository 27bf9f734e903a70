package io.ferrymq.broker.transaction;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.link.BranchId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The branches that an operator has decided, until they are forgotten. Guarded by {@link Turns}. */
final class Heuristics {
    private record Remembered(long entryKey, Entry.Heuristic outcome) {}

    private final Ledger ledger;
    private final Map<BranchId, Remembered> outcomes = new LinkedHashMap<>();

    Heuristics(Ledger ledger) {
        this.ledger = ledger;
    }

    void add(Entry.Heuristic outcome) {
        restore(ledger.put(outcome), outcome);
    }

    /** A salvage can leave two for one branch. */
    void restore(long entryKey, Entry.Heuristic outcome) {
        forget(outcome.id());
        outcomes.put(outcome.id(), new Remembered(entryKey, outcome));
    }

    Entry.@Nullable Heuristic find(BranchId id) {
        Remembered remembered = outcomes.get(id);
        return remembered == null ? null : remembered.outcome;
    }

    int count() {
        return outcomes.size();
    }

    Stream<Entry.Heuristic> all() {
        return outcomes.values().stream().map(Remembered::outcome);
    }

    void forget(BranchId id) {
        Remembered remembered = outcomes.remove(id);
        if (remembered != null) {
            ledger.remove(remembered.entryKey);
        }
    }
}

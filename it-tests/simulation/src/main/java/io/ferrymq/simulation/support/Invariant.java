package io.ferrymq.simulation.support;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What must hold in every run. docs/testing.md explains each. */
public enum Invariant {
    NOTHING_CONFIRMED_IS_LOST,
    NOTHING_COMMITTED_REPEATS,
    NOTHING_ROLLED_BACK_APPEARS,
    NOTHING_IS_CONFIRMED_OR_SEEN_UNSYNCED,
    STEPS_ARE_ATOMIC,
    BODIES_ARE_INTACT,
    ORDER_HOLDS,
    TIMES_ARE_KEPT,
    CONSUMERS_ARE_WOKEN,
    ATTEMPTS_STAY_COUNTED,
    ONE_DEAD_LETTER,
    PREPARED_BRANCHES_SURVIVE,
    OUTCOMES_ARE_KNOWN,
    PAUSES_HOLD,
    OPERATORS_SEE_WHAT_IS_THERE,

    POLICIES_HOLD,
    A_KEY_MAKES_ONE_COPY,
    A_BACKUP_IS_ONE_STATE,
    A_FAILED_WRITE_CONFIRMS_NOTHING,
    A_FULL_DISK_ONLY_REFUSES_PRODUCERS,
    ONLY_A_FAULT_STOPS_THE_BROKER,
    THE_BROKER_STARTS,
    A_CRASH_LEAVES_NO_DAMAGE,
    A_TORN_WRITE_IS_KEPT,
    DRAINING_GIVES_THE_DISK_BACK;

    public void check(boolean holds, Supplier<String> finding) {
        if (!holds) {
            throw broken(finding.get(), null);
        }
    }

    public AssertionError broken(String finding, @Nullable Throwable cause) {
        return new AssertionError(this + ": " + finding, cause);
    }
}

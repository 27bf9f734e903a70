package io.ferrymq.simulation.machine;

import static java.util.Objects.requireNonNull;

import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Trace;
import java.util.EnumMap;
import java.util.Map;

/** Decides which disk operations crash the process, and which fail. */
final class Hazards {
    enum Phase {
        RECOVERY,
        SERVING,
        UPKEEP
    }

    private static final int ODDS_IN_RECOVERY = 120;

    private final Dice dice;
    private final Trace trace;

    /** Each run has its own odds for each kind of fault, so that no kind always uses up the others' turns. */
    private final Map<Event, Integer> odds = new EnumMap<>(Event.class);

    Phase phase = Phase.RECOVERY;
    private int faultsLeft;
    private boolean crashed;
    private boolean failed;

    Hazards(Dice dice, Trace trace) {
        this.dice = dice;
        this.trace = trace;
        faultsLeft = dice.between(3, 16);
        odds.put(Event.CRASH_BEFORE_THE_LOG_IS_SYNCED, dice.among(15, 40, 200));
        odds.put(Event.CRASH_BEFORE_A_SPARE_IS_SYNCED, dice.among(10, 100));
        odds.put(Event.CRASH_IN_A_WRITE, dice.among(150, 500, 2000));
        odds.put(Event.CRASH_BETWEEN_TWO_FILES, dice.among(4, 15));
        odds.put(Event.CRASH_AT_A_NAME, dice.among(50, 200, 1000));
        odds.put(Event.SYNC_FAILED, dice.among(50, 300, 2000));
        odds.put(Event.WRITE_FAILED, dice.among(200, 2000));
        odds.put(Event.READ_FAILED, dice.among(1000, 10_000));
        odds.put(Event.NAME_CHANGE_FAILED, dice.among(200, 2000));
    }

    /** Passes a point at which the process may die. From then on, nothing that it does reaches the disk. */
    void mayCrash(Event where) throws DiskFault {
        if (!crashed && strikes(where, phase == Phase.RECOVERY ? ODDS_IN_RECOVERY : Integer.MAX_VALUE)) {
            crashed = true;
            trace.noteIf(phase == Phase.RECOVERY, Event.CRASH_IN_RECOVERY);
            trace.noteIf(phase == Phase.UPKEEP, Event.CRASH_IN_UPKEEP);
        }
        checkAlive();
    }

    void checkAlive() throws DiskFault {
        if (crashed) {
            throw new DiskFault(DiskFault.Kind.CRASH);
        }
    }

    boolean fails(Event how) {
        boolean fails = strikes(how, Integer.MAX_VALUE);
        failed |= fails;
        return fails;
    }

    void noteFailure() {
        failed = true;
    }

    void crash() {
        crashed = true;
    }

    boolean hasCrashed() {
        return crashed;
    }

    boolean hasFailed() {
        return failed;
    }

    void newProcess() {
        crashed = false;
        failed = false;
        phase = Phase.RECOVERY;
    }

    void cease() {
        faultsLeft = 0;
    }

    private boolean strikes(Event fault, int longestOdds) {
        if (faultsLeft == 0 || !dice.oneIn(Math.min(requireNonNull(odds.get(fault)), longestOdds))) {
            return false;
        }
        faultsLeft--;
        trace.note(fault);
        return true;
    }
}

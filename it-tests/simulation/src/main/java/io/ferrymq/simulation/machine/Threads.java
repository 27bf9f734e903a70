package io.ferrymq.simulation.machine;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Trace;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Makes one thread do the work of several. While a caller or the upkeep is inside a disk operation, this runs there and
 * then what another thread could have done meanwhile.
 */
public final class Threads {
    /** What the clients do meanwhile. */
    public interface Others {
        /**
         * Takes one action.
         *
         * @param mayWait false inside a write, since whoever waited for the disk there would wait for ever
         */
        void act(boolean mayWait);
    }

    private final Dice dice;
    private final Trace trace;
    private final Hazards hazards;
    private final Deque<Runnable> upkeep = new ArrayDeque<>();

    private Others others = mayWait -> {};
    private boolean awaiting;
    private boolean syncing;
    private boolean interleaving;
    private boolean insideWrite;
    private @Nullable Throwable thrown;

    Threads(Dice dice, Trace trace, Hazards hazards) {
        this.dice = dice;
        this.trace = trace;
        this.hazards = hazards;
    }

    public void interleave(Others clients) {
        others = clients;
    }

    /** Waits for the confirmation, while others carry on. */
    public void await(Confirmation confirmation) throws BrokerException {
        awaiting = true;
        try {
            confirmation.await();
        } finally {
            awaiting = false;
        }
    }

    /** Throws what a {@link #guard} has caught. */
    public void rethrow() {
        if (thrown instanceof AssertionError violation) {
            throw violation;
        }
        if (thrown != null) {
            throw new IllegalStateException(thrown);
        }
    }

    /** Runs a check where the broker would swallow what it throws, or take that for a failure of its own. */
    void guard(Runnable work) {
        try {
            if (thrown == null) {
                work.run();
            }
        } catch (RuntimeException | AssertionError e) {
            thrown = e;
        }
    }

    /** Says whether the store is syncing for a caller, who is then between turns. */
    void setSyncing(boolean now) {
        syncing = now;
    }

    boolean isInsideWrite() {
        return insideWrite;
    }

    void addUpkeep(Runnable task) {
        upkeep.add(task);
    }

    /** Runs the store's next task, if one is ready. */
    public void runUpkeep() {
        Runnable task = upkeep.poll();
        if (task != null) {
            runAsUpkeep(task);
        }
    }

    void runAsUpkeep(Runnable task) {
        Hazards.Phase before = hazards.phase;
        hazards.phase = Hazards.Phase.UPKEEP;
        task.run();
        hazards.phase = before;
    }

    void forgetUpkeep() {
        upkeep.clear();
    }

    void duringRead() {
        if (hazards.phase == Hazards.Phase.UPKEEP) {
            meanwhile(Event.CLIENT_DURING_UPKEEP, () -> others.act(true));
        } else if (hazards.phase == Hazards.Phase.SERVING && !upkeep.isEmpty()) {
            meanwhile(Event.UPKEEP_DURING_A_READ, this::runUpkeep);
        }
    }

    void duringWrite() {
        if (hazards.phase == Hazards.Phase.UPKEEP || (awaiting && syncing)) {
            meanwhile(Event.CLIENT_DURING_A_WRITE, () -> {
                insideWrite = true;
                others.act(false);
            });
        }
    }

    private void meanwhile(Event event, Runnable work) {
        if (interleaving || hazards.hasCrashed() || !dice.oneIn(3)) {
            return;
        }
        trace.note(event);
        interleaving = true;
        Hazards.Phase before = hazards.phase;
        hazards.phase = Hazards.Phase.SERVING;
        for (int left = dice.between(1, 4); left > 0; left--) {
            guard(work);
        }
        hazards.phase = before;
        interleaving = false;
        insideWrite = false;
    }
}

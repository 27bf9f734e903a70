package io.ferrymq.simulation.model;

import java.util.ArrayDeque;
import java.util.Deque;

/** One call that the broker took, and how to take back its lasting effects if a crash loses it. */
public final class Operation {
    /** The step of the store that must hold all of those effects. */
    final int step;

    private final Deque<Runnable> undoing = new ArrayDeque<>(2);
    private boolean confirmed;
    private boolean lost;

    Operation(int step) {
        this.step = step;
    }

    public void ifLost(Runnable undo) {
        undoing.push(undo);
    }

    public boolean isLost() {
        return lost;
    }

    /** Tells whether all can see what it did: it was confirmed, or the broker has restarted since. */
    public boolean isConfirmed() {
        return confirmed;
    }

    boolean isLasting() {
        return !undoing.isEmpty();
    }

    void confirm() {
        confirmed = true;
    }

    void undo() {
        lost = true;
        undoing.forEach(Runnable::run);
    }
}

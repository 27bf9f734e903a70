package io.ferrymq.broker.salvage;

import io.ferrymq.store.log.Findings;
import java.util.UUID;
import java.util.function.Consumer;

/** Passes on what a check or salvage finds, line by line, so that it keeps none of them. Owned by one thread. */
final class Report implements Findings {
    private final Consumer<String> lines;
    private final boolean listsDoubts;
    private boolean sound = true;

    Report(Consumer<String> lines, boolean listsDoubts) {
        this.lines = lines;
        this.listsDoubts = listsDoubts;
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    @Override
    public void damage(String description) {
        sound = false;
        lines.accept("Damage: " + description);
    }

    @Override
    public void note(String description) {
        lines.accept("Note: " + description);
    }

    void lost(String description) {
        sound = false;
        lines.accept("Lost: " + description);
    }

    void mayComeAgain(UUID message, Holding holding) {
        if (listsDoubts) {
            lines.accept("May come again: ID:" + message + " in " + holding.name());
        }
    }

    void holds(String description) {
        lines.accept("Holds: " + description);
    }

    void unknown(String description) {
        lines.accept("Unknown: " + description);
    }

    boolean isSound() {
        return sound;
    }
}

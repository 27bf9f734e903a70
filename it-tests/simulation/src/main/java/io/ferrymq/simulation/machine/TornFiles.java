package io.ferrymq.simulation.machine;

import static java.util.Objects.requireNonNull;

import io.ferrymq.simulation.support.Invariant;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Plays the operator, who looks at a torn write's file only after the next restart, and then deletes it. */
final class TornFiles {
    private final Directory directory;
    private final Map<String, byte[]> reported = new TreeMap<>();

    TornFiles(Directory directory) {
        this.directory = directory;
    }

    void noteNewOnes() {
        for (String name : directory.names()) {
            if (name.endsWith(".torn")) {
                reported.put(name, requireNonNull(directory.content(name)));
            }
        }
    }

    void checkAndDelete() {
        for (Map.Entry<String, byte[]> file : reported.entrySet()) {
            String name = file.getKey();
            Invariant.A_TORN_WRITE_IS_KEPT.check(
                    Arrays.equals(directory.content(name), file.getValue()), () -> name + " is not as it was saved");
            directory.delete(name);
        }
        reported.clear();
    }
}

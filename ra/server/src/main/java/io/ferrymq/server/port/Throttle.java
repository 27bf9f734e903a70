package io.ferrymq.server.port;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Counts callers' failures, and after a few makes each wait for a growing while. Guarded by its owner. */
final class Throttle<K> {
    private static final long FIRST_PENALTY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long LONGEST_PENALTY_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long MEMORY_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final int MOST_HISTORIES = 10_000;

    private static final class History {
        int failures;
        long penaltyEnds = System.nanoTime();
        String lastMistake = "";
    }

    private final int freeFailures;
    /** Oldest first. */
    private final Map<K, History> histories = new LinkedHashMap<>();

    Throttle(int freeFailures) {
        this.freeFailures = freeFailures;
    }

    /** Tells whether the caller has failed or been suspected since it was last forgiven. */
    boolean knows(K caller) {
        return histories.containsKey(caller);
    }

    void suspect(K caller) {
        historyOf(caller);
    }

    boolean isPenalised(K caller) {
        History history = histories.get(caller);
        return history != null && history.penaltyEnds - System.nanoTime() > 0;
    }

    /** Returns the number of the caller's failures since it last kept quiet for a minute. */
    int penalise(K caller) {
        History history = historyOf(caller);
        long now = System.nanoTime();
        history.failures = now - history.penaltyEnds > MEMORY_NANOS ? 1 : history.failures + 1;
        int excess = history.failures - freeFailures;
        history.penaltyEnds =
                excess < 0 ? now : now + Math.min(FIRST_PENALTY_NANOS << Math.min(excess, 8), LONGEST_PENALTY_NANOS);
        return history.failures;
    }

    /** The same, unless the caller has only repeated its last mistake. */
    void penaliseUnlessRepeated(K caller, String mistake) {
        History history = historyOf(caller);
        if (!history.lastMistake.equals(mistake)) {
            history.lastMistake = mistake;
            penalise(caller);
        }
    }

    void forgive(K caller) {
        histories.remove(caller);
    }

    private History historyOf(K caller) {
        if (histories.size() > MOST_HISTORIES) {
            histories.remove(histories.keySet().iterator().next());
        }
        return histories.computeIfAbsent(caller, unused -> new History());
    }
}

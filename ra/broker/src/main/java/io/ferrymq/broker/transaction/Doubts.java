package io.ferrymq.broker.transaction;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.link.BranchId;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reports prepared branches that nobody finishes, since their messages are stuck meanwhile. Guarded by {@link Turns}. */
final class Doubts {
    private static final Logger LOG = System.getLogger(Doubts.class.getName());

    /** Longer than the two minutes between WildFly's recovery scans. */
    private static final Duration PATIENCE_WITH_MANAGERS = Duration.ofMinutes(5);

    private static final Duration BETWEEN_REPORTS = Duration.ofHours(1);
    private static final int MOST_NAMED = 10;

    private final Turns turns;
    private final Alarm alarm;
    private final long patienceMillis;
    private final Function<List<BranchId>, String> warning;

    /** Oldest first. */
    private final Map<BranchId, Long> waitingSince = new LinkedHashMap<>();

    private long quietUntil;

    /** For the branches of transaction managers. */
    Doubts(Turns turns) {
        this(turns, PATIENCE_WITH_MANAGERS, Doubts::warningOfManagers);
    }

    Doubts(Turns turns, Duration patience, Function<List<BranchId>, String> warning) {
        this.turns = turns;
        this.warning = warning;
        patienceMillis = patience.toMillis();
        alarm = turns.newAlarm(this::report);
    }

    void begin(BranchId branch) {
        long now = turns.now();
        waitingSince.put(branch, now);
        alarm.ringBy(now + patienceMillis);
    }

    void end(BranchId branch) {
        waitingSince.remove(branch);
    }

    long since(BranchId branch) {
        return requireNonNull(waitingSince.get(branch));
    }

    List<BranchId> overdue() {
        long now = turns.now();
        return waitingSince.entrySet().stream()
                .takeWhile(branch -> branch.getValue() + patienceMillis <= now)
                .map(Map.Entry::getKey)
                .toList();
    }

    private void report() {
        long now = turns.now();
        List<BranchId> overdue = overdue();
        if (!overdue.isEmpty() && now >= quietUntil) {
            quietUntil = now + BETWEEN_REPORTS.toMillis();
            LOG.log(Level.WARNING, () -> warning.apply(overdue));
        }
        waitingSince.values().stream()
                .findFirst()
                .ifPresent(oldest -> alarm.ringBy(Math.max(oldest + patienceMillis, quietUntil)));
    }

    private static String warningOfManagers(List<BranchId> overdue) {
        return "Prepared XA branches have been in doubt for over " + PATIENCE_WITH_MANAGERS.toMinutes()
                + " minutes, and their messages are held back: " + overdue.size() + " in all, among them "
                + overdue.subList(0, Math.min(overdue.size(), MOST_NAMED))
                + ". Start the server that began them, with its transaction log and with XA recovery switched on."
                + " If that log is lost, find out what the other resources did, and commit or roll back each branch"
                + " to match, with: java -jar ferry.jar tx";
    }
}

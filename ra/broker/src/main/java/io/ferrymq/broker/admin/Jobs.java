package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.admin.Progress;
import io.ferrymq.protocol.link.BrokerException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The jobs that have begun and not ended. The monitor guards the list, and is never held during a job's step. */
final class Jobs {
    private static final int MOST_OPEN = 100;

    /** A caller that has no link, such as a browser, can walk away from a job. */
    private static final long PATIENCE_MILLIS = 120_000;

    private final Turns turns;
    private final Alarm alarm;
    private final Map<Long, OpenJob> open = new LinkedHashMap<>();
    private long lastId;

    Jobs(Turns turns) {
        this.turns = turns;
        alarm = turns.newAlarm(this::endAbandoned);
        // So that a caller which outlives a restart does not take a later job for its own.
        lastId = turns.now();
    }

    Progress add(LongFunction<OpenJob> withId) throws BrokerException {
        return turns.query(() -> {
            OpenJob job = register(withId);
            alarm.ringBy(job.lastUsedAt + PATIENCE_MILLIS);
            return job.progress();
        });
    }

    Progress advance(long id, Permissions permissions) throws BrokerException {
        OpenJob job = find(id);
        if (job == null || !job.belongsTo(permissions)) {
            throw OpenJob.notOpen(id);
        }
        try {
            job.lastUsedAt = turns.now();
            return job.advance(permissions);
        } finally {
            if (job.hasEnded()) {
                remove(job::equals);
            }
        }
    }

    /** The reason completes "stopped, because". */
    void endAll(Predicate<OpenJob> which, String reason) {
        remove(which).forEach(job -> job.stop(reason));
    }

    private synchronized OpenJob register(LongFunction<OpenJob> withId) throws BrokerException {
        if (open.size() == MOST_OPEN) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT, MOST_OPEN + " jobs are open already. Finish or cancel some.");
        }
        OpenJob job = withId.apply(++lastId);
        job.lastUsedAt = turns.now();
        open.put(job.id, job);
        return job;
    }

    private synchronized void endAbandoned() {
        long now = turns.now();
        for (OpenJob job : remove(job -> job.lastUsedAt + PATIENCE_MILLIS <= now)) {
            turns.afterwards(() -> job.stop("nobody advanced it"));
        }
        open.values().forEach(job -> alarm.ringBy(job.lastUsedAt + PATIENCE_MILLIS));
    }

    private synchronized @Nullable OpenJob find(long id) {
        return open.get(id);
    }

    private synchronized List<OpenJob> remove(Predicate<OpenJob> which) {
        List<OpenJob> removed = open.values().stream().filter(which).toList();
        open.values().removeAll(removed);
        return removed;
    }
}

package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Progress;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.Text;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A job from its beginning to its end, when it writes its audit line. One that takes several steps also writes a line
 * after the first, so that a crash leaves a trace. The lock makes its steps follow each other.
 */
final class OpenJob {
    private static final int MOST_NAMED_IDS = 10;

    final long id;
    volatile long lastUsedAt;

    private final String what;
    private final Treatment treatment;
    private final Audit audit;
    private final Administration beganAt;
    private final Object stepping = new Object();
    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile Progress progress;
    private volatile @Nullable String stopReason;
    private volatile boolean inStep;

    /** One that comes in the middle of a step is thrown by the next, so that the caller first learns how far it got. */
    private @Nullable BrokerException refusal;

    OpenJob(long id, Job job, Treatment treatment, Audit audit, Administration beganAt) {
        this.id = id;
        this.treatment = treatment;
        this.audit = audit;
        this.beganAt = beganAt;
        what = describe(job);
        progress = treatment.progress(id);
    }

    static String describe(Job job) {
        Selection selection = job.selection();
        List<String> ids = selection.ids();
        return job.action().name().toLowerCase(Locale.ROOT) + " " + selection.backlog()
                + (job.action() == Job.Action.MOVE ? " to " + BacklogId.queue(job.target()) : "")
                + (selection.selector().isEmpty() ? "" : ", selector " + Text.quote(selection.selector()))
                + (selection.exception().isEmpty() ? "" : ", exception " + Text.quote(selection.exception()))
                + ids.stream()
                        .limit(MOST_NAMED_IDS)
                        .map(each -> ", " + Text.quote(each))
                        .collect(Collectors.joining())
                + (ids.size() > MOST_NAMED_IDS ? " and " + (ids.size() - MOST_NAMED_IDS) + " more" : "")
                + (job.limit() == Job.NO_LIMIT ? "" : ", at most " + job.limit());
    }

    static BrokerException notOpen(long id) {
        return Names.invalid("The job " + id + " has ended, or is another user's. What it did stays done.");
    }

    boolean belongsTo(Permissions permissions) {
        return audit.user().equals(permissions.user());
    }

    boolean beganAt(Administration administration) {
        return beganAt.equals(administration);
    }

    boolean hasEnded() {
        return ended.get();
    }

    Progress progress() {
        return progress;
    }

    Progress advance(Permissions permissions) throws BrokerException {
        synchronized (stepping) {
            inStep = true;
            try {
                if (hasEnded() || stopReason != null) {
                    throw notOpen(id);
                }
                step(permissions);
                return progress;
            } finally {
                inStep = false;
                endIfStopped();
            }
        }
    }

    /** Does not wait for a step that is under way, since the caller may be an event loop. That step then ends the job. */
    void stop(String reason) {
        stopReason = reason;
        if (!inStep) {
            endIfStopped();
        }
    }

    private void step(Permissions permissions) throws BrokerException {
        boolean isFirst = progress.examined() == 0;
        long changedBefore = progress.changed();
        try {
            if (refusal == null) {
                treatment.step(permissions);
            }
        } catch (BrokerException e) {
            refusal = e;
        }
        progress = treatment.progress(id);
        if (refusal != null && progress.changed() == changedBefore) {
            end("stopped", " " + refusal.getMessage());
            throw refusal;
        }
        if (progress.finished()) {
            end("done", "");
        } else if (isFirst) {
            audit.write(what, "under way");
        }
    }

    private void endIfStopped() {
        if (stopReason != null) {
            end("stopped because " + stopReason, "");
        }
    }

    private void end(String outcome, String details) {
        if (ended.compareAndSet(false, true)) {
            audit.write(
                    what,
                    outcome + ", " + progress.changed() + " changed, " + progress.skipped() + " skipped." + details);
        }
    }
}

package io.ferrymq.behaviour.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.crash.Report.Progress;
import io.ferrymq.behaviour.fixture.TestXid;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/** The transaction manager that finishes the branches which the {@link Load} has left. The monitor guards it. */
final class Manager {
    private final Audit audit;

    /** The units that may be prepared, by name. */
    private final Map<String, Progress> unfinished = new HashMap<>();

    private int recovered;

    Manager(Audit audit) {
        this.audit = audit;
    }

    synchronized void note(Report report) {
        if (report instanceof Progress progress && Role.of(progress.unit()).manner == Role.Manner.XA) {
            if (progress.stage() == Stage.COMMITTED || progress.stage() == Stage.ROLLED_BACK) {
                unfinished.remove(progress.unit());
            } else {
                unfinished.put(progress.unit(), progress);
            }
        }
    }

    synchronized int recovered() {
        return recovered;
    }

    /**
     * Commits what was decided, and of the rest every other branch.
     *
     * @param isOrphan tells whether a unit's client has died and all its reports have been noted
     */
    void recover(XAResource resource, Predicate<String> isOrphan) throws XAException {
        List<Progress> left = leftBehind(isOrphan);
        List<String> inDoubt =
                TestXid.recover(resource).stream().map(TestXid::transaction).toList();
        for (Progress progress : left) {
            if (inDoubt.contains(progress.unit())) {
                finish(resource, progress);
            } else {
                assertThat(progress.stage())
                        .as("%s, which is not prepared", progress)
                        .isNotIn(Stage.PREPARED, Stage.ABANDONED);
            }
        }
    }

    private synchronized List<Progress> leftBehind(Predicate<String> isOrphan) {
        return unfinished.values().stream()
                .filter(progress -> progress.stage() == Stage.ABANDONED || isOrphan.test(progress.unit()))
                .toList();
    }

    private void finish(XAResource resource, Progress progress) throws XAException {
        boolean commit =
                progress.stage() == Stage.DECIDED || (progress.stage() != Stage.DOOMED && recovered() % 2 == 0);
        try {
            if (commit) {
                resource.commit(new TestXid(progress.unit()), false);
            } else {
                resource.rollback(new TestXid(progress.unit()));
            }
        } catch (XAException e) {
            // The dead client's own request may still have been on its way.
            boolean hadAsked = progress.stage() == Stage.DECIDED || progress.stage() == Stage.DOOMED;
            if (!hadAsked || e.errorCode != XAException.XAER_NOTA) {
                throw e;
            }
        }
        Progress ended = progress.at(commit ? Stage.COMMITTED : Stage.ROLLED_BACK);
        audit.note(ended);
        synchronized (this) {
            note(ended);
            recovered++;
        }
    }
}

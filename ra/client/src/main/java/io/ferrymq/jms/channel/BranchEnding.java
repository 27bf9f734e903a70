package io.ferrymq.jms.channel;

import io.ferrymq.jms.channel.Branch.Decision;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * One call that finishes a branch. Its error codes are those that the managers of all application servers read in the
 * same way: {@code XA_RB*} for work known to be lost, {@code XAER_RMFAIL} for an unknown outcome, and {@code XA_RETRY}
 * for a second phase that must be tried again.
 */
final class BranchEnding {
    private final Channel channel;
    private final BranchId id;
    /** Null if this JVM does not know the branch, which only the broker may then know as prepared. */
    private final @Nullable Branch branch;

    BranchEnding(Channel asked, BranchId id) {
        this.id = id;
        branch = asked.manager().find(id);
        // A branch keeps its own link open, while that of the resource that was asked may have closed.
        channel = branch == null ? asked : branch.channel;
    }

    int prepare() throws XAException {
        Branch active = claimActive();
        boolean waitsForSecondPhase = false;
        try {
            waitsForSecondPhase = active.transaction.prepare(active.id);
            return waitsForSecondPhase ? XAResource.XA_OK : XAResource.XA_RDONLY;
        } catch (BrokerException e) {
            throw lostOrUnknown(e);
        } finally {
            if (waitsForSecondPhase) {
                active.becomePrepared();
            } else {
                forget();
            }
        }
    }

    void commitInOnePhase() throws XAException {
        Branch active = claimActive();
        try {
            active.transaction.commit();
        } catch (BrokerException e) {
            throw lostOrUnknown(e);
        } finally {
            forget();
        }
    }

    void commitPrepared() throws XAException {
        if (branch != null && branch.state() != Branch.State.PREPARED) {
            throw XaErrors.of(XAException.XAER_PROTO, "The branch " + id + " is not prepared.");
        }
        if (branch != null) {
            branch.transaction.noteCommitted();
        }
        finishPrepared(Decision.COMMIT);
    }

    void rollback() throws XAException {
        if (branch == null || branch.state() == Branch.State.PREPARED) {
            finishPrepared(Decision.ROLLBACK);
        } else if (branch.leaveActiveFor(Branch.State.ENDING) || branch.state() == Branch.State.TIMED_OUT) {
            branch.transaction.rollback();
            forget();
        } else {
            throw XaErrors.ending(branch);
        }
    }

    /** From here on, a timeout can no longer roll the branch back. */
    private Branch claimActive() throws XAException {
        Branch known = XaErrors.known(branch, id);
        if (!known.leaveActiveFor(Branch.State.ENDING)) {
            if (known.state() == Branch.State.TIMED_OUT) {
                forget();
            }
            XaErrors.checkActive(known);
        }
        return known;
    }

    private void finishPrepared(Decision decision) throws XAException {
        try {
            tellBroker(decision);
        } catch (BrokerException e) {
            if (XaErrors.isHeuristic(e)) {
                forget();
                boolean committed = e.reason() == BrokerException.Reason.HEURISTIC_COMMIT;
                throw XaErrors.of(committed ? XAException.XA_HEURCOM : XAException.XA_HEURRB, e);
            }
            if (e.reason() != BrokerException.Reason.UNKNOWN_BRANCH) {
                keepForRetry(decision, e);
                throw XaErrors.of(decision == Decision.COMMIT ? XAException.XA_RETRY : XAException.XAER_RMFAIL, e);
            }
            if (branch == null || branch.unconfirmed != decision) {
                forget();
                throw XaErrors.of(XAException.XAER_NOTA, e);
            }
        }
        forget();
    }

    private void tellBroker(Decision decision) throws BrokerException {
        try {
            channel.link().finish(id, decision == Decision.COMMIT).await();
        } catch (BrokerException e) {
            if (e.reason() != BrokerException.Reason.UNAVAILABLE) {
                throw e;
            }
            // Noted first, since the broker may come back while the new link is still failing.
            noteFailure(decision, e);
            channel.finishOnNewLink(id, decision == Decision.COMMIT);
        }
    }

    private void keepForRetry(Decision decision, BrokerException failure) {
        noteFailure(decision, failure);
        if (branch != null) {
            channel.manager().retire(branch);
        }
    }

    /** If a later attempt finds that the branch is gone, then what is noted here was what finished it. */
    private void noteFailure(Decision decision, BrokerException failure) {
        boolean unknown = failure.reason() == BrokerException.Reason.OUTCOME_UNKNOWN;
        boolean owed =
                decision == Decision.ROLLBACK && (unknown || failure.reason() == BrokerException.Reason.UNAVAILABLE);
        if (branch != null && (unknown || owed)) {
            branch.unconfirmed = decision;
        }
        if (owed) {
            OwedRollbacks.add(channel, id);
        }
    }

    private void forget() {
        OwedRollbacks.remove(channel, id);
        if (branch != null) {
            channel.manager().forget(branch);
        }
    }

    private static XAException lostOrUnknown(BrokerException e) {
        boolean lost = e.reason() == BrokerException.Reason.ROLLED_BACK;
        return XaErrors.of(lost ? XAException.XA_RBROLLBACK : XAException.XAER_RMFAIL, e);
    }
}

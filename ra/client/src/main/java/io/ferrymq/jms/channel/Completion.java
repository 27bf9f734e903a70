package io.ferrymq.jms.channel;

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
final class Completion {
    private final Channel channel;
    private final BranchId id;
    /** Null if this JVM does not know the branch, which only the broker may then know as prepared. */
    private final @Nullable Branch branch;

    Completion(Channel channel, BranchId id) {
        this.channel = channel;
        this.id = id;
        branch = channel.manager().find(id);
    }

    int prepare() throws XAException {
        Branch active = claimActive();
        boolean waitsForSecondPhase = false;
        try {
            waitsForSecondPhase = active.transaction.prepare(id);
            return waitsForSecondPhase ? XAResource.XA_OK : XAResource.XA_RDONLY;
        } catch (BrokerException e) {
            throw lostOrUnknown(e);
        } finally {
            if (!waitsForSecondPhase) {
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
        finishPrepared(true);
    }

    void rollback() throws XAException {
        if (branch == null || branch.state() == Branch.State.PREPARED) {
            finishPrepared(false);
        } else {
            branch.transaction.rollback();
            forget();
        }
    }

    /** From here on, a timeout can no longer roll the branch back. */
    private Branch claimActive() throws XAException {
        Branch known = XaErrors.known(branch, id);
        if (!known.leaveActiveFor(Branch.State.PREPARED)) {
            if (known.state() == Branch.State.TIMED_OUT) {
                forget();
            }
            XaErrors.checkActive(known);
        }
        return known;
    }

    private void finishPrepared(boolean commit) throws XAException {
        try {
            // The branch has kept its own link open, while this resource's may have closed.
            (branch == null ? channel : branch.channel).finishPrepared(id, commit);
        } catch (BrokerException e) {
            if (e.reason() != BrokerException.Reason.UNKNOWN_BRANCH) {
                keepForRetry(e);
                throw XaErrors.of(commit ? XAException.XA_RETRY : XAException.XAER_RMFAIL, e);
            }
            if (branch == null || !branch.mayHaveFinished) {
                forget();
                throw XaErrors.of(XAException.XAER_NOTA, e);
            }
        }
        forget();
    }

    /** If the retry finds that the branch is gone, then this attempt was what finished it. */
    private void keepForRetry(BrokerException failure) {
        if (branch != null) {
            if (failure.reason() == BrokerException.Reason.OUTCOME_UNKNOWN) {
                branch.mayHaveFinished = true;
            }
            channel.manager().retire(branch);
        }
    }

    private void forget() {
        if (branch != null) {
            channel.manager().forget(branch);
        }
    }

    private static XAException lostOrUnknown(BrokerException e) {
        boolean lost = e.reason() == BrokerException.Reason.ROLLED_BACK;
        return XaErrors.of(lost ? XAException.XA_RBROLLBACK : XAException.XAER_RMFAIL, e);
    }
}

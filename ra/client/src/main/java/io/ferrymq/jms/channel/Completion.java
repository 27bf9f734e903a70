package io.ferrymq.jms.channel;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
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
        finishPrepared(() -> link().commitPrepared(id).await(), XAException.XA_RETRY);
    }

    void rollback() throws XAException {
        if (branch == null || branch.state() == Branch.State.PREPARED) {
            finishPrepared(() -> link().rollbackPrepared(id).await(), XAException.XAER_RMFAIL);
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

    private void finishPrepared(Quietly.Call call, int codeIfUnreachable) throws XAException {
        try {
            call.run();
        } catch (BrokerException e) {
            boolean unknown = e.reason() == BrokerException.Reason.UNKNOWN_BRANCH;
            throw XaErrors.of(unknown ? XAException.XAER_NOTA : codeIfUnreachable, e);
        } finally {
            forget();
        }
    }

    /** Prefers the branch's own link, which it has kept open, while this resource's may have closed. */
    private Link link() {
        return (branch == null ? channel : branch.channel).link();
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

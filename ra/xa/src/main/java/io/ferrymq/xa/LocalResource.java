package io.ferrymq.xa;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.UnitOfWork;
import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** This broker's side of a route's transactions. Its work is handed over whole. Owned by the route's thread. */
final class LocalResource implements XAResource {
    private static final UnitOfWork NOTHING = UnitOfWork.receiving(List.of());

    private final Link link;
    private UnitOfWork work = NOTHING;

    LocalResource(Link link) {
        this.link = link;
    }

    void setWork(UnitOfWork unit) {
        work = unit;
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        try {
            link.prepare(BranchId.of(xid), work).await();
            return XA_OK;
        } catch (BrokerException e) {
            throw failure(e);
        } finally {
            work = NOTHING;
        }
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        finish(xid, true);
    }

    /** What was taken for a branch that is not prepared goes back when the run's link closes. */
    @Override
    public void rollback(Xid xid) throws XAException {
        work = NOTHING;
        finish(xid, false);
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        try {
            return link.preparedBranches().toArray(new Xid[0]);
        } catch (BrokerException e) {
            throw failure(e);
        }
    }

    @Override
    public void forget(Xid xid) throws XAException {
        try {
            Administration.of(link).forget(BranchId.of(xid).toString());
        } catch (BrokerException e) {
            throw failure(e);
        }
    }

    @Override
    public void start(Xid xid, int flags) {}

    @Override
    public void end(Xid xid, int flags) {}

    @Override
    public boolean isSameRM(XAResource other) {
        return false;
    }

    @Override
    public int getTransactionTimeout() {
        return 0;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) {
        return false;
    }

    private void finish(Xid xid, boolean commit) throws XAException {
        try {
            link.finish(BranchId.of(xid), commit).await();
        } catch (BrokerException e) {
            throw failure(e);
        }
    }

    private static XAException failure(BrokerException cause) {
        XAException failure = new XAException(
                switch (cause.reason()) {
                    case HEURISTIC_COMMIT -> XAException.XA_HEURCOM;
                    case HEURISTIC_ROLLBACK -> XAException.XA_HEURRB;
                    case UNKNOWN_BRANCH -> XAException.XAER_NOTA;
                    default -> XAException.XAER_RMFAIL;
                });
        failure.initCause(cause);
        return failure;
    }
}

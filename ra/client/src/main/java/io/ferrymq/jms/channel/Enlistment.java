package io.ferrymq.jms.channel;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * The {@link XAResource} of a session, a pooled connection or a bean's delivery. It only remembers which branch its
 * owner's work belongs to now; the monitor guards that. Any of a broker's resources can finish any of its branches.
 */
public final class Enlistment implements XAResource {

    /** Supplies the channel, which a resource for recovery opens only when it is used. */
    public interface ChannelSource {
        Channel get() throws BrokerException;
    }

    private final ChannelSource source;
    private final AtomicBoolean askingStranger = new AtomicBoolean();
    private volatile @Nullable Branch associated;
    private @Nullable Thread worker;
    private boolean begunHere;
    private volatile int timeoutSeconds;

    public Enlistment(ChannelSource source) {
        this.source = source;
    }

    /** Returns the transaction that work belongs to now, or null if it belongs to none. */
    public @Nullable Transaction transaction() {
        Branch branch = associated;
        return branch == null ? null : branch.transaction;
    }

    /** Forgets a branch that was ended under its owner, who is now done with it. */
    public synchronized void reset() {
        if (!isWorking()) {
            associate(null);
        }
    }

    @Override
    public synchronized void start(Xid xid, int flags) throws XAException {
        BranchId id = idOf(xid);
        if (isWorking()) {
            throw XaErrors.of(XAException.XAER_PROTO, "This resource is still working on another branch.");
        }
        Channel channel = channel(XAException.XAER_RMFAIL);
        Branch branch = switch (flags) {
            case TMNOFLAGS -> begin(id, channel);
            case TMJOIN, TMRESUME -> rejoin(id, channel);
            default -> throw XaErrors.of(XAException.XAER_INVAL, "start takes TMNOFLAGS, TMJOIN or TMRESUME.");
        };
        branch.use(channel);
        associate(branch);
        begunHere = flags == TMNOFLAGS;
    }

    @Override
    public synchronized void end(Xid xid, int flags) throws XAException {
        BranchId id = idOf(xid);
        if (flags != TMSUCCESS && flags != TMFAIL && flags != TMSUSPEND) {
            throw XaErrors.of(XAException.XAER_INVAL, "end takes TMSUCCESS, TMFAIL or TMSUSPEND.");
        }
        Branch branch = associated;
        boolean current = branch != null && branch.id.equals(id);
        if (branch == null || !current) {
            branch = XaErrors.known(channel(XAException.XAER_RMFAIL).manager().find(id), id);
        }
        if (flags == TMFAIL) {
            branch.transaction.setRollbackOnly();
        }
        // A manager that times a branch out does so from its own thread, while the worker carries on unaware. The
        // association then stays, so that the worker's later sends fail instead of going out on their own.
        if (current && (flags != TMFAIL || worker == Thread.currentThread())) {
            associate(null);
        }
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        return ending(xid, XAException.XAER_RMFAIL).prepare();
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        if (onePhase) {
            ending(xid, XAException.XAER_RMFAIL).commitInOnePhase();
        } else {
            ending(xid, XAException.XA_RETRY).commitPrepared();
        }
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        ending(xid, XAException.XAER_RMFAIL).rollback();
    }

    /** Ferry never decides a prepared branch by itself, so any heuristic outcome is an operator's. */
    @Override
    public void forget(Xid xid) throws XAException {
        BranchId id = idOf(xid);
        try {
            Administration.of(source.get().link()).forget(id.toString());
        } catch (BrokerException e) {
            boolean unknown = e.reason() == BrokerException.Reason.UNKNOWN_BRANCH;
            throw XaErrors.of(unknown ? XAException.XAER_NOTA : XAException.XAER_RMFAIL, e);
        }
    }

    /** Lists everything at the start of a scan, since some managers ask again until they get nothing. */
    @Override
    public Xid[] recover(int flags) throws XAException {
        if ((flags & TMSTARTRSCAN) == 0) {
            return new Xid[0];
        }
        try {
            return source.get().link().preparedBranches().toArray(new Xid[0]);
        } catch (BrokerException e) {
            throw XaErrors.of(XAException.XAER_RMFAIL, e);
        }
    }

    /** A server may hand over one of Ferry's resources in a wrapper, which passes the question on if it is asked. */
    @Override
    public boolean isSameRM(@Nullable XAResource other) throws XAException {
        if (other instanceof Enlistment that) {
            return channel(XAException.XAER_RMFAIL).manager()
                    == that.channel(XAException.XAER_RMFAIL).manager();
        }
        // A stranger may turn the question round too.
        if (other == null || !askingStranger.compareAndSet(false, true)) {
            return false;
        }
        try {
            return other.isSameRM(this);
        } catch (XAException | RuntimeException e) {
            // Two branches are always right, only slower.
            return false;
        } finally {
            askingStranger.set(false);
        }
    }

    @Override
    public int getTransactionTimeout() {
        return timeoutSeconds;
    }

    /**
     * Applies to branches that begin from now on, and to one that this resource has just begun, since some managers call
     * this after {@code start}. With zero, a branch lasts as long as its connection.
     */
    @Override
    public synchronized boolean setTransactionTimeout(int seconds) throws XAException {
        if (seconds < 0) {
            throw XaErrors.of(XAException.XAER_INVAL, "A timeout cannot be negative.");
        }
        timeoutSeconds = seconds;
        Branch branch = associated;
        if (branch != null && begunHere) {
            branch.channel.manager().setTimeout(branch, seconds);
        }
        return true;
    }

    private Branch begin(BranchId id, Channel channel) throws XAException {
        Branch branch = channel.manager().begin(id, channel);
        if (branch == null) {
            throw XaErrors.of(XAException.XAER_DUPID, "The branch " + id + " has begun already.");
        }
        channel.manager().setTimeout(branch, timeoutSeconds);
        return branch;
    }

    private static Branch rejoin(BranchId id, Channel channel) throws XAException {
        Branch branch = XaErrors.known(channel.manager().find(id), id);
        XaErrors.checkActive(branch);
        return branch;
    }

    private boolean isWorking() {
        Transaction transaction = transaction();
        return transaction != null && transaction.isOpen();
    }

    private void associate(@Nullable Branch branch) {
        associated = branch;
        worker = branch == null ? null : Thread.currentThread();
    }

    private BranchEnding ending(Xid xid, int codeIfUnreachable) throws XAException {
        return new BranchEnding(channel(codeIfUnreachable), idOf(xid));
    }

    private Channel channel(int codeIfUnreachable) throws XAException {
        try {
            return source.get();
        } catch (BrokerException e) {
            throw XaErrors.of(codeIfUnreachable, e);
        }
    }

    private static BranchId idOf(@Nullable Xid xid) throws XAException {
        if (xid == null) {
            throw XaErrors.of(XAException.XAER_INVAL, "The Xid is null.");
        }
        return BranchId.of(xid);
    }
}

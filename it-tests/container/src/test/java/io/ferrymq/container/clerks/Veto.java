package io.ferrymq.container.clerks;

import io.ferrymq.container.app.Post;
import io.ferrymq.container.server.Names;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A resource that refuses to prepare. */
public final class Veto implements XAResource {
    private static final AtomicInteger CAST = new AtomicInteger();

    /** Returns how many transactions have got as far as being vetoed. */
    public static int cast() {
        return CAST.get();
    }

    static void enlist() {
        try {
            Post.lookUp(System.getProperty(Names.TRANSACTION_MANAGER_PROPERTY), TransactionManager.class)
                    .getTransaction()
                    .enlistResource(new Veto());
        } catch (RollbackException | SystemException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        CAST.incrementAndGet();
        throw new XAException(XAException.XA_RBINTEGRITY);
    }

    @Override
    public void start(Xid xid, int flags) {}

    @Override
    public void end(Xid xid, int flags) {}

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        throw new XAException(XAException.XAER_PROTO);
    }

    @Override
    public void rollback(Xid xid) {}

    @Override
    public void forget(Xid xid) {}

    @Override
    public Xid[] recover(int flags) {
        return new Xid[0];
    }

    @Override
    public boolean isSameRM(XAResource other) {
        return other == this;
    }

    @Override
    public int getTransactionTimeout() {
        return 0;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) {
        return false;
    }
}

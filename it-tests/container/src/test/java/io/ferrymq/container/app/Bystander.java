package io.ferrymq.container.app;

import io.ferrymq.container.server.Names;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A resource with no data, for a test to make trouble with. */
public abstract class Bystander implements XAResource {
    /** Joins the calling thread's transaction. */
    public final void enlist() {
        try {
            manager().getTransaction().enlistResource(this);
        } catch (RollbackException | SystemException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        return XA_OK;
    }

    @Override
    public void start(Xid xid, int flags) {}

    @Override
    public void end(Xid xid, int flags) {}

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

    private static TransactionManager manager() throws ReflectiveOperationException {
        String name = System.getProperty(Names.TRANSACTION_MANAGER_PROPERTY);
        return name.startsWith("java:")
                ? Post.lookUp(name, TransactionManager.class)
                : (TransactionManager)
                        Class.forName(name).getMethod("getTransactionManager").invoke(null);
    }
}

package io.ferrymq.container.clerks;

import io.ferrymq.container.app.Bystander;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;

/** A resource that refuses to prepare. */
public final class Veto extends Bystander {
    private static final AtomicInteger CAST = new AtomicInteger();

    /** Returns how many transactions have got as far as being vetoed. */
    public static int cast() {
        return CAST.get();
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        CAST.incrementAndGet();
        throw new XAException(XAException.XA_RBINTEGRITY);
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        throw new XAException(XAException.XAER_PROTO);
    }
}

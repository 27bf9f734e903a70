package io.ferrymq.ra;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** One branch, driven as Narayana drives it: later resources join while the first is still associated. */
final class TestTransaction implements Xid {
    private final byte[] id = UUID.randomUUID().toString().getBytes(UTF_8);
    private final List<XAResource> resources = new CopyOnWriteArrayList<>();

    void enlist(XAResource resource) throws XAException {
        resource.start(this, resources.isEmpty() ? XAResource.TMNOFLAGS : XAResource.TMJOIN);
        resources.add(resource);
    }

    /** Does nothing if no resource is enlisted, as after a timeout. */
    void commit() throws XAException {
        if (!resources.isEmpty()) {
            endAll(XAResource.TMSUCCESS).commit(this, true);
        }
    }

    void prepare() throws XAException {
        endAll(XAResource.TMSUCCESS).prepare(this);
    }

    void rollback() throws XAException {
        endAll(XAResource.TMFAIL).rollback(this);
    }

    /** Rolls back on another thread, and tells the transaction's own thread nothing. */
    void timeOut() throws Exception {
        FutureTask<Void> reaping = new FutureTask<>(() -> {
            rollback();
            return null;
        });
        new Thread(reaping, "reaper").start();
        reaping.get();
    }

    @Override
    public int getFormatId() {
        return 1;
    }

    @Override
    public byte[] getGlobalTransactionId() {
        return id.clone();
    }

    @Override
    public byte[] getBranchQualifier() {
        return new byte[] {1};
    }

    private XAResource endAll(int flags) throws XAException {
        XAResource first = resources.get(0);
        for (XAResource resource : resources) {
            resource.end(this, flags);
        }
        resources.clear();
        return first;
    }
}

package io.ferrymq.xa;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.arjuna.ats.jta.utils.XAHelper;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.server.bridge.Route;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/**
 * One end of a route, as Narayana sees it. It ends each branch qualifier with the route's tag, and lists only branches
 * that have it, so no route or broker ever recovers another's. It also reports each failure, since Narayana returns
 * normally from a commit that it leaves to recovery. Owned by the route's thread.
 */
final class Party implements XAResource {
    private static final Logger LOG = System.getLogger(Party.class.getName());
    private static final int TAG_BYTES = 16;

    private interface Call {
        int on(Xid tagged) throws XAException;
    }

    private interface Order {
        void on(Xid tagged) throws XAException;
    }

    private final String name;
    private final Route route;
    private final XAResource resource;
    private final Consumer<Exception> onFailure;
    private final byte[] tag;
    private List<Xid> inDoubt = List.of();
    private boolean frozen;

    /** @param owner is the same in each run of the route, and in nothing else that uses the resource */
    Party(String name, Route route, String owner, XAResource resource, Consumer<Exception> onFailure) {
        this.name = name;
        this.route = route;
        this.resource = resource;
        this.onFailure = onFailure;
        UUID digest = UUID.nameUUIDFromBytes(owner.getBytes(UTF_8));
        tag = ByteBuffer.allocate(TAG_BYTES)
                .putLong(digest.getMostSignificantBits())
                .putLong(digest.getLeastSignificantBits())
                .array();
    }

    /** Asks which of the route's branches are prepared, and tells whether any is. {@link #recover} then lists those. */
    boolean survey() throws Exception {
        try {
            Xid[] all = resource.recover(TMSTARTRSCAN | TMENDRSCAN);
            inDoubt = all == null
                    ? List.of()
                    : Stream.of(all).filter(this::isTagged).map(Party::untagged).toList();
            return !inDoubt.isEmpty();
        } catch (XAException e) {
            throw describe("list its prepared transactions", e);
        }
    }

    /** Refuses all further calls, so that its branches stay as they are until the next run's recovery. */
    void freeze() {
        frozen = true;
    }

    @Override
    public Xid[] recover(int flags) {
        return inDoubt.toArray(new Xid[0]);
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        order("begin", xid, tagged -> resource.start(tagged, flags));
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        order("end", xid, tagged -> resource.end(tagged, flags));
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        return call("prepare", xid, resource::prepare);
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        order("commit", xid, tagged -> resource.commit(tagged, onePhase));
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        order("roll back", xid, tagged -> {
            try {
                resource.rollback(tagged);
            } catch (XAException e) {
                // A branch that is unknown, or that was rolled back already, is as it should be.
                if (e.errorCode != XAException.XAER_NOTA
                        && (e.errorCode < XAException.XA_RBBASE || e.errorCode > XAException.XA_RBEND)) {
                    throw e;
                }
            }
        });
    }

    @Override
    public void forget(Xid xid) throws XAException {
        order("forget", xid, resource::forget);
    }

    /** Even if a bridge leads back to its own broker, the two ends are two branches. */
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

    @Override
    public String toString() {
        return name;
    }

    private void order(String verb, Xid xid, Order order) throws XAException {
        call(verb, xid, tagged -> {
            order.on(tagged);
            return XA_OK;
        });
    }

    /** What it throws has a code alone, since a provider's own words may hold a password and Narayana may log them. */
    private int call(String verb, Xid xid, Call call) throws XAException {
        if (frozen) {
            throw new XAException(XAException.XAER_RMFAIL);
        }
        BranchId tagged = tagged(xid);
        try {
            return call.on(tagged);
        } catch (XAException e) {
            if (e.errorCode >= XAException.XA_HEURMIX && e.errorCode <= XAException.XA_HEURHAZ) {
                LOG.log(
                        Level.ERROR,
                        () -> "Bridge " + route.id() + ": " + name + " was told to " + verb + " the branch " + tagged
                                + ", which somebody else had decided (" + XAHelper.printXAErrorCode(e)
                                + "). If that decision was the opposite one, the batch is lost or comes twice.");
            }
            onFailure.accept(describe(verb + " a transaction", e));
            // Narayana would try a failed start again, and takes a failure with no code for a heuristic outcome.
            boolean misread = verb.equals("begin") || e.errorCode == 0;
            throw new XAException(misread ? XAException.XAER_RMFAIL : e.errorCode);
        } catch (RuntimeException e) {
            onFailure.accept(e);
            throw new XAException(XAException.XAER_RMFAIL);
        }
    }

    private Exception describe(String task, XAException failure) {
        if (resource instanceof LocalResource && failure.getCause() instanceof BrokerException refusal) {
            return refusal;
        }
        return new IOException(
                "Could not " + task + " at " + name + " (" + XAHelper.printXAErrorCode(failure) + ")", failure);
    }

    private BranchId tagged(Xid xid) {
        byte[] qualifier = xid.getBranchQualifier();
        return BranchId.of(xid)
                .withQualifier(ByteBuffer.allocate(qualifier.length + TAG_BYTES)
                        .put(qualifier)
                        .put(tag)
                        .array());
    }

    private boolean isTagged(Xid xid) {
        byte[] qualifier = xid.getBranchQualifier();
        return qualifier != null
                && qualifier.length > TAG_BYTES
                && Arrays.equals(qualifier, qualifier.length - TAG_BYTES, qualifier.length, tag, 0, TAG_BYTES);
    }

    private static Xid untagged(Xid xid) {
        byte[] qualifier = xid.getBranchQualifier();
        return BranchId.of(xid).withQualifier(Arrays.copyOf(qualifier, qualifier.length - TAG_BYTES));
    }
}

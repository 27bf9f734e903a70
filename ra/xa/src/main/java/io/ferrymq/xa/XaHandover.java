package io.ferrymq.xa;

import io.ferrymq.broker.Broker;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.server.bridge.Route;
import io.ferrymq.server.bridge.foreign.Handover;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import java.io.IOException;
import java.util.List;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** Hands each batch over in one XA transaction. Made, used and closed on the route's thread. */
final class XaHandover implements Handover {
    private interface Step {
        void run() throws Exception;
    }

    private final TransactionManager manager;
    private final LocalResource local;
    private final Party source;
    private final Party target;
    private @Nullable Exception firstFailure;

    XaHandover(TransactionManager manager, Route route, Link link, Broker broker, XAResource farResource)
            throws BrokerException {
        this.manager = manager;
        local = new LocalResource(link);
        String owner = broker.site() + " " + route.id();
        Party here = new Party("this broker", route, owner + " here", local, this::noteFailure);
        Party there = new Party("the other provider", route, owner, farResource, this::noteFailure);
        source = route.isPush() ? here : there;
        target = route.isPush() ? there : here;
        ThreadsLog.bind(broker.commitLog(route.id()), this::loseLog);
    }

    /** Narayana keeps a record whose branches it cannot find. The next batch's takes its place. */
    @Override
    public void recover() throws Exception {
        if (isInDoubt()) {
            attempt(() -> Narayana.recover(target, source));
            if (isInDoubt()) {
                throw new IOException(
                        "A batch of an earlier connection is still prepared, and must be finished first.");
            }
        }
    }

    /** The target comes first: if it then fails to commit for good, Narayana rolls the source back, and nothing is lost. */
    @Override
    public void begin() throws Exception {
        attempt(() -> {
            manager.begin();
            for (Party party : List.of(target, source)) {
                if (!manager.getTransaction().enlistResource(party)) {
                    throw new IOException("Could not begin a transaction at " + party);
                }
            }
        });
    }

    @Override
    public void commit(UnitOfWork unit) throws Exception {
        local.setWork(unit);
        attempt(manager::commit);
    }

    @Override
    public void rollback() throws Exception {
        attempt(manager::rollback);
    }

    @Override
    public void close() {
        try {
            if (manager.getTransaction() != null) {
                manager.rollback();
            }
        } catch (SystemException | IllegalStateException ignored) {
            // The run has failed already, and each end rolls back what a closed connection had not prepared.
        } finally {
            ThreadsLog.unbind();
        }
    }

    private boolean isInDoubt() throws Exception {
        boolean atTarget = target.survey();
        return source.survey() || atTarget;
    }

    /** Throws what went wrong first, whatever Narayana made of it. */
    private void attempt(Step step) throws Exception {
        try {
            step.run();
        } catch (Exception e) {
            noteFailure(e);
        }
        if (firstFailure != null) {
            throw firstFailure;
        }
    }

    private void noteFailure(Exception failure) {
        if (firstFailure == null) {
            firstFailure = failure;
        }
    }

    /** Narayana rolls back if it cannot log. But the record may be on the disk, and a restart would then commit the rest. */
    private void loseLog(BrokerException failure) {
        noteFailure(failure);
        source.freeze();
        target.freeze();
    }
}

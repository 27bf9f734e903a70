package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Figures;
import io.ferrymq.broker.names.Names;
import io.ferrymq.broker.transaction.BranchSummary;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;

/** One operator's changes that each take a single turn, and are used within it. Each tells whether it had anything to do. */
record Amendments(Workings broker, Permissions permissions) {
    static String describe(Address destination) {
        return (destination.isTopic() ? "topic " : "queue ") + Text.quote(destination.name());
    }

    boolean create(Address destination) throws BrokerException {
        permissions.check(Right.ADMINISTER, destination);
        Names.checkForSending(destination);
        if (destination.isTemporary()) {
            throw Names.invalid("A temporary destination is made by its own connection.");
        }
        return broker.destinations().create(destination);
    }

    boolean delete(BacklogId id) throws BrokerException {
        Backlog backlog = broker.find(id, permissions, Right.ADMINISTER);
        checkUnused(id, backlog.figures());
        if (id.kind().isSubscription()) {
            broker.subscriptions().delete(backlog);
        } else {
            broker.destinations().delete(backlog.identity().source());
        }
        return true;
    }

    boolean deleteTopic(Address topic) throws BrokerException {
        permissions.check(Right.ADMINISTER, topic);
        if (broker.inventory().backlogs().stream()
                .anyMatch(backlog -> backlog.identity().source().equals(topic))) {
            throw inUse("The " + describe(topic) + " has subscriptions. Delete them first.");
        }
        if (!broker.destinations().isCreated(topic)) {
            throw Names.invalid("There is no " + describe(topic) + ".");
        }
        broker.destinations().delete(topic);
        return true;
    }

    boolean pause(BacklogId id) throws BrokerException {
        return broker.inventory().pauses.pause(broker.find(id, permissions, Right.ADMINISTER));
    }

    boolean resume(BacklogId id) throws BrokerException {
        return broker.inventory().pauses.resume(broker.find(id, permissions, Right.ADMINISTER));
    }

    boolean decide(String xid, boolean commit) throws BrokerException, IOException {
        BranchId id = parseXid(xid);
        BranchSummary branch = broker.branches().findPrepared(id);
        if (branch == null) {
            throw new BrokerException(BrokerException.Reason.UNKNOWN_BRANCH, "No branch " + id + " is prepared.");
        }
        for (Address destination : Listings.scopeOf(branch)) {
            permissions.check(Right.ADMINISTER, destination);
        }
        broker.branches().decide(id, commit);
        return true;
    }

    boolean forget(String xid) throws BrokerException {
        BranchId id = parseXid(xid);
        if (broker.branches().outcomeOf(id, permissions) == null) {
            throw new BrokerException(
                    BrokerException.Reason.UNKNOWN_BRANCH, "The branch " + id + " has no heuristic outcome.");
        }
        broker.branches().forget(id);
        return true;
    }

    private static void checkUnused(BacklogId id, Figures figures) throws BrokerException {
        if (id.kind() == BacklogId.Kind.TEMPORARY_QUEUE) {
            throw inUse("The " + id + " ends with its connection. It can be purged meanwhile.");
        }
        if (figures.consumers() > 0) {
            throw inUse("The " + id + " still has a consumer. Close it first, or purge instead.");
        }
        if (figures.inFlight() > 0) {
            throw inUse("The " + id + " has messages in a transaction. Finish that first, or purge instead.");
        }
    }

    private static BranchId parseXid(String xid) throws BrokerException {
        try {
            return BranchId.parse(xid);
        } catch (IllegalArgumentException e) {
            throw new BrokerException(
                    BrokerException.Reason.UNKNOWN_BRANCH,
                    Text.quote(xid)
                            + " is not an Xid. Write it as it is listed: a number, and two parts in hexadecimal,"
                            + " with colons between them.");
        }
    }

    private static BrokerException inUse(String message) {
        return new BrokerException(BrokerException.Reason.IN_USE, message);
    }
}

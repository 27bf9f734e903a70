package io.ferrymq.broker.admin;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.names.Names;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.admin.BeanInfo;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.admin.ConnectionInfo;
import io.ferrymq.protocol.admin.FailurePage;
import io.ferrymq.protocol.admin.Health;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.Listing;
import io.ferrymq.protocol.admin.MessagePage;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.admin.Overview;
import io.ferrymq.protocol.admin.PolicyLine;
import io.ferrymq.protocol.admin.Progress;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.admin.TopicInfo;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Page.Bookmark;
import io.ferrymq.protocol.message.Address;
import io.ferrymq.protocol.support.Text;
import java.util.ArrayList;
import java.util.List;

/** One operator's way into the {@link Office}: it checks permissions, and audits changes. Thread-safe. */
public final class BrokerAdministration implements Administration {
    private final Office office;
    private final Workings broker;
    private final Permissions permissions;
    private final Audit audit;
    private final Amendments amendments;
    private volatile boolean closed;

    BrokerAdministration(Office office, Permissions permissions, Audit audit) {
        this.office = office;
        this.permissions = permissions;
        this.audit = audit;
        broker = office.broker;
        amendments = new Amendments(broker, permissions);
    }

    @Override
    public Overview overview() throws BrokerException {
        checkWholeBroker(Right.OBSERVE);
        return office.examination.overview();
    }

    @Override
    public Health health() throws BrokerException {
        checkOpen();
        return office.examination.health();
    }

    @Override
    public List<NodeInfo> nodes() throws BrokerException {
        checkWholeBroker(Right.OBSERVE);
        return broker.cluster().nodes();
    }

    @Override
    public void changeNodes(String leaving, String joining) throws BrokerException {
        audit.of("change the nodes, removing " + Text.quote(leaving) + " and adding " + Text.quote(joining), () -> {
            checkWholeBroker(Right.ADMINISTER);
            broker.cluster().changeNodes(leaving, joining);
            return true;
        });
    }

    @Override
    public void handOver(String successor) throws BrokerException {
        audit.of("begin to hand over the lead" + (successor.isEmpty() ? "" : " to " + Text.quote(successor)), () -> {
            checkWholeBroker(Right.ADMINISTER);
            broker.cluster().handOver(successor);
            return true;
        });
    }

    @Override
    public Listing<BacklogInfo> backlogs(BacklogQuery query) throws BrokerException {
        checkOpen();
        return office.listings.backlogs(query, permissions);
    }

    /** Like {@link #backlogs}, but all at once and unsorted, for a caller in the broker's own process. */
    public List<BacklogInfo> allBacklogs() throws BrokerException {
        checkOpen();
        return office.listings.allBacklogs(permissions);
    }

    @Override
    public BacklogInfo backlog(BacklogId id) throws BrokerException {
        checkOpen();
        return office.listings.backlog(id, permissions);
    }

    @Override
    public Listing<TopicInfo> topics(Window window) throws BrokerException {
        checkOpen();
        return office.listings.topics(window, permissions);
    }

    @Override
    public Listing<ConnectionInfo> connections(Window window) throws BrokerException {
        checkWholeBroker(Right.OBSERVE);
        return office.listings.connections(window);
    }

    @Override
    public List<BeanInfo> beans() throws BrokerException {
        checkOpen();
        return office.listings.beans(permissions);
    }

    @Override
    public List<RouteInfo> bridges() throws BrokerException {
        checkOpen();
        List<RouteInfo> visible = new ArrayList<>();
        for (BridgeRoute route : office.routes()) {
            if (permissions.allows(Right.OBSERVE, route.localEnd())) {
                visible.add(route.describe());
            }
        }
        return visible;
    }

    @Override
    public Listing<BranchInfo> branches(Window window) throws BrokerException {
        checkOpen();
        return office.listings.branches(window, permissions);
    }

    @Override
    public MessagePage browse(Selection selection, Bookmark after, int limit, int previewBytes) throws BrokerException {
        return browsing(selection).messages(after, limit, previewBytes);
    }

    @Override
    public FailurePage failuresAfter(Selection selection, Bookmark after) throws BrokerException {
        return browsing(selection).failures(after);
    }

    @Override
    public boolean create(Address destination) throws BrokerException {
        return change("create " + Amendments.describe(destination), () -> amendments.create(destination));
    }

    @Override
    public void delete(BacklogId id) throws BrokerException {
        change("delete " + id, () -> amendments.delete(id));
    }

    @Override
    public void deleteTopic(String name) throws BrokerException {
        Address topic = Address.topic(name);
        change("delete " + Amendments.describe(topic), () -> amendments.deleteTopic(topic));
    }

    @Override
    public boolean pause(BacklogId id) throws BrokerException {
        return change("pause " + id, () -> amendments.pause(id));
    }

    @Override
    public boolean resume(BacklogId id) throws BrokerException {
        return change("resume " + id, () -> amendments.resume(id));
    }

    @Override
    public Progress begin(Job job) throws BrokerException {
        checkOpen();
        return audit.unlessRefused(OpenJob.describe(job), () -> {
            Treatment treatment = new Treatment(broker, job, permissions);
            return office.jobs.add(id -> new OpenJob(id, job, treatment, audit, this));
        });
    }

    @Override
    public Progress advance(long jobId) throws BrokerException {
        checkOpen();
        return office.jobs.advance(jobId, permissions);
    }

    @Override
    public void cancel(long jobId) throws BrokerException {
        checkOpen();
        office.jobs.endAll(job -> job.id == jobId && job.belongsTo(permissions), "it was cancelled");
    }

    @Override
    public void decide(String xid, boolean commit) throws BrokerException {
        change(
                (commit ? "commit" : "roll back") + " branch " + Text.oneLine(xid, 300),
                () -> amendments.decide(xid, commit));
    }

    @Override
    public void forget(String xid) throws BrokerException {
        change("forget branch " + Text.oneLine(xid, 300), () -> amendments.forget(xid));
    }

    @Override
    public List<PolicyLine> policies() throws BrokerException {
        checkWholeBroker(Right.OBSERVE);
        return broker.turns().query(broker.inventory()::policies).lines();
    }

    @Override
    public List<PolicyLine> policyOf(Address destination) throws BrokerException {
        checkOpen();
        Names.check("destination", destination.name());
        permissions.check(Right.OBSERVE, destination);
        return broker.turns().query(broker.inventory()::policies).linesFor(destination);
    }

    @Override
    public List<PolicyLine> reloadPolicies() throws BrokerException {
        checkOpen();
        return office.reloads.reload(permissions, audit);
    }

    @Override
    public long beginBackup() throws BrokerException {
        checkOpen();
        long size = office.backups.begin(this, audit, permissions);
        if (closed) {
            // The link closed meanwhile, too early to end it.
            close();
        }
        return size;
    }

    @Override
    public byte[] readBackup() throws BrokerException {
        checkOpen();
        return office.backups.read(this);
    }

    @Override
    public void endBackup() {
        office.backups.endIf(this::equals, "it was cancelled");
    }

    /** Its link has closed. */
    public void close() {
        closed = true;
        office.jobs.endAll(job -> job.beganAt(this), "its connection closed");
        office.backups.endIf(this::equals, "its connection closed");
    }

    /** Makes a change in one turn, which returns false if there was nothing to do, and waits for the disk. */
    private boolean change(String what, Turns.Query<Boolean> turn) throws BrokerException {
        checkOpen();
        return audit.of(what, () -> broker.turns().queryDurably(turn));
    }

    private Browsing browsing(Selection selection) throws BrokerException {
        checkOpen();
        Backlog backlog = broker.turns().query(() -> broker.find(selection.backlog(), permissions, Right.OBSERVE));
        Address source = backlog.identity().source();
        if (!permissions.allows(Right.ADMINISTER, source)) {
            // Not even a consumer may read another connection's temporary queue, or another user's subscription.
            permissions.check(
                    selection.backlog().kind() == BacklogId.Kind.QUEUE ? Right.CONSUME : Right.ADMINISTER, source);
        }
        return new Browsing(broker, backlog, new Filter(selection));
    }

    private void checkWholeBroker(Right right) throws BrokerException {
        checkOpen();
        permissions.check(right, Permissions.WHOLE_BROKER);
    }

    private void checkOpen() throws BrokerException {
        if (closed) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "The connection is closed.");
        }
    }
}

package io.ferrymq.broker.jmx;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.admin.BeanInfo;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.admin.ConnectionInfo;
import io.ferrymq.protocol.admin.FailureGroup;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.admin.MessageInfo;
import io.ferrymq.protocol.admin.Overview;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Page.Bookmark;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.message.Address;
import java.io.Closeable;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** Shows a broker in JMX. The JVM decides who may connect there, so it acts with every permission. */
public final class BrokerMonitor implements BrokerMXBean {
    private static final Logger LOG = System.getLogger(BrokerMonitor.class.getName());
    private static final String SUBSCRIPTION = "subscription:";
    private static final int MOST_MESSAGES = 100;
    private static final int PREVIEW_BYTES = 1024;

    private interface Question<T> {
        T ask() throws BrokerException;
    }

    private final Administration broker;

    private BrokerMonitor(Administration broker) {
        this.broker = broker;
    }

    /** Returns the way to unregister it. A JVM that refuses the MBean still gets its broker. */
    public static Closeable register(Administration broker, Path directory) {
        try {
            ObjectName name =
                    new ObjectName("io.ferrymq:type=Broker,dataDirectory=" + ObjectName.quote(directory.toString()));
            ManagementFactory.getPlatformMBeanServer().registerMBean(new BrokerMonitor(broker), name);
            return () -> unregister(name);
        } catch (JMException | SecurityException e) {
            LOG.log(Level.WARNING, "Ferry's broker has no MBean. Set jmx=false if it needs none.", e);
            return () -> {};
        }
    }

    private static void unregister(ObjectName name) {
        try {
            ManagementFactory.getPlatformMBeanServer().unregisterMBean(name);
        } catch (JMException e) {
            LOG.log(Level.DEBUG, "Somebody else has unregistered the MBean", e);
        }
    }

    @Override
    public String getHealth() {
        return ask(broker::health).verdict().name();
    }

    @Override
    public Overview getOverview() {
        return ask(broker::overview);
    }

    @Override
    public List<BacklogInfo> getBacklogs() {
        BacklogQuery deepest = new BacklogQuery(BacklogQuery.Scope.ALL, "", BacklogQuery.Order.DEPTH, Window.FIRST);
        return ask(() -> broker.backlogs(deepest)).rows();
    }

    @Override
    public List<ConnectionInfo> getConnections() {
        return ask(() -> broker.connections(Window.FIRST)).rows();
    }

    @Override
    public List<BeanInfo> getBeans() {
        return ask(broker::beans);
    }

    @Override
    public List<RouteInfo> getBridges() {
        return ask(broker::bridges);
    }

    @Override
    public List<BranchInfo> getBranches() {
        return ask(() -> broker.branches(Window.FIRST)).rows();
    }

    @Override
    public BacklogInfo describe(String name) {
        return ask(() -> broker.backlog(idOf(name)));
    }

    @Override
    public List<MessageInfo> browse(String name, String selector) {
        return ask(() -> broker.search(select(name, selector), Bookmark.FRONT, MOST_MESSAGES, PREVIEW_BYTES))
                .messages();
    }

    @Override
    public List<FailureGroup> failures(String name) {
        return ask(() -> broker.failures(select(name, "")));
    }

    @Override
    public boolean createQueue(String name) {
        return ask(() -> broker.create(Address.queue(name)));
    }

    @Override
    public void delete(String name) {
        tell(() -> broker.delete(idOf(name)));
    }

    @Override
    public boolean pause(String name) {
        return ask(() -> broker.pause(idOf(name)));
    }

    @Override
    public boolean resume(String name) {
        return ask(() -> broker.resume(idOf(name)));
    }

    @Override
    public long purge(String name, String selector) {
        return run(Job.purge(select(name, selector)));
    }

    @Override
    public long move(String name, String selector, String targetQueue) {
        return run(Job.move(select(name, selector), targetQueue));
    }

    @Override
    public long redrive(String name, String selector) {
        return run(Job.redrive(select(name, selector)));
    }

    @Override
    public void commitBranch(String xid) {
        tell(() -> broker.decide(xid, true));
    }

    @Override
    public void rollBackBranch(String xid) {
        tell(() -> broker.decide(xid, false));
    }

    @Override
    public void forgetBranch(String xid) {
        tell(() -> broker.forget(xid));
    }

    private long run(Job job) {
        return ask(() -> broker.run(job, progress -> {})).changed();
    }

    private static Selection select(String name, @Nullable String selector) {
        return Selection.of(idOf(name)).withSelector(requireNonNullElse(selector, ""));
    }

    private static BacklogId idOf(String name) {
        if (!name.startsWith(SUBSCRIPTION)) {
            return BacklogId.queue(name);
        }
        String[] parts = name.substring(SUBSCRIPTION.length()).split(":", 2);
        return BacklogId.durableSubscription(parts[0], parts.length == 2 ? parts[1] : "");
    }

    private static void tell(Quietly.Call order) {
        ask(() -> {
            order.run();
            return true;
        });
    }

    private static <T> T ask(Question<T> question) {
        try {
            return question.ask();
        } catch (BrokerException e) {
            // A remote console has no classes of Ferry's to read the cause with.
            throw new IllegalStateException(e.getMessage());
        }
    }
}

package io.ferrymq.broker.jmx;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BeanInfo;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.admin.ConnectionInfo;
import io.ferrymq.protocol.admin.FailureGroup;
import io.ferrymq.protocol.admin.MessageInfo;
import io.ferrymq.protocol.admin.Overview;
import io.ferrymq.protocol.admin.RouteInfo;
import java.util.List;

/**
 * What an operator can see and do of a broker through JMX; see {@link Administration}. Lists have up to 1,000 rows.
 *
 * <p>A {@code name} is a queue's, or {@code subscription:NAME} or {@code subscription:NAME:CLIENT-ID} for a durable
 * subscription. An empty selector selects all. The operations on messages return how many they changed.
 */
public interface BrokerMXBean {
    /** Returns {@code OK}, {@code WARNING} or {@code FAILING}. */
    String getHealth();

    Overview getOverview();

    /** Returns the deepest queues and subscriptions. */
    List<BacklogInfo> getBacklogs();

    List<ConnectionInfo> getConnections();

    List<BeanInfo> getBeans();

    List<RouteInfo> getBridges();

    List<BranchInfo> getBranches();

    BacklogInfo describe(String name);

    /** Returns the first 100 that are selected, with 1 KiB of each body. */
    List<MessageInfo> browse(String name, String selector);

    List<FailureGroup> failures(String name);

    boolean createQueue(String name);

    void delete(String name);

    boolean pause(String name);

    boolean resume(String name);

    long purge(String name, String selector);

    long move(String name, String selector, String targetQueue);

    long redrive(String name, String selector);

    void commitBranch(String xid);

    void rollBackBranch(String xid);

    void forgetBranch(String xid);
}

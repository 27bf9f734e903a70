package io.ferrymq.replication;

import io.ferrymq.broker.access.Users;
import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.broker.embedded.ThreadScheduler;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.replication.member.Membership;
import io.ferrymq.replication.peer.PeerCaller;
import io.ferrymq.replication.peer.PeerPort;
import io.ferrymq.replication.replica.Replica;
import io.ferrymq.server.port.Logins;
import io.ferrymq.store.disk.FileDisk;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** One node of a replicated broker. It puts the parts together, and closes them last first; the monitor guards that. */
public final class Node implements Closeable {
    private static final Logger LOG = System.getLogger(Node.class.getName());
    private static final long ROSTER_PAUSE_MILLIS = 200;

    private final Deque<Closeable> parts = new ArrayDeque<>();
    private final Signals signals;
    private volatile String url = "";

    private Node(Signals signals) {
        this.signals = signals;
    }

    /**
     * Returns once its ports are open; it finds its cluster in the background.
     *
     * @param onFailure told once if the node cannot go on. It must then be closed, but not by this call.
     */
    public static Node start(Path directory, Settings settings, Consumer<BrokerException> onFailure)
            throws BrokerException {
        Node node = new Node(new Signals(directory, onFailure));
        try {
            node.open(directory, settings);
            return node;
        } catch (IOException e) {
            node.close();
            throw EmbeddedBroker.cannotUse(directory, e);
        } catch (RuntimeException e) {
            node.close();
            throw e;
        }
    }

    /** Returns where clients find this node. */
    public String url() {
        return url;
    }

    /** A leader first hands over, so that clients wait for no election. */
    @Override
    public synchronized void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (IOException | RuntimeException e) {
                LOG.log(Level.WARNING, "This node did not stop cleanly. It will recover at its next start.", e);
            }
        }
    }

    private synchronized void open(Path directory, Settings settings) throws IOException {
        Users users = EmbeddedBroker.usersOf(directory, settings);
        NodeSettings node = NodeSettings.of(settings, users);
        Path folder = directory.resolve(Cluster.FOLDER);
        // The store's own lock is let go whenever the store is reopened.
        closeLater(FileDisk.open(folder));
        ThreadScheduler scheduler = new ThreadScheduler();
        closeLater(scheduler::close);
        Replica replica = closeLater(new Replica(directory, folder.resolve("checkpoint"), scheduler, signals::failed));
        PeerCaller caller = closeLater(new PeerCaller(node.callersTls(), node.credentials()));
        Logins logins = closeLater(new Logins(users));
        PeerPort port = closeLater(new PeerPort(node.port(), logins));
        Membership membership = new Membership(node.self(), node.peers(), folder, replica, caller, signals);
        tendRoster(membership);
        closeLater(membership);
        Cluster cluster = new ClusterDesk(membership, signals);
        Duty duty = new Duty(directory, settings, users, cluster, replica, scheduler, signals::stop);
        signals.onDeposed(duty::depose);
        duty.standBy();
        url = duty.url();
        port.start(membership::answer);
        closeLater(new Steward(node.self().name(), membership, duty, signals));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the timer stops.
    private void tendRoster(Membership membership) {
        DaemonThreads threads = new DaemonThreads("ferry-roster");
        ScheduledExecutorService timer = threads.newTimer(1);
        closeLater(() -> {
            timer.shutdownNow();
            threads.join();
        });
        timer.scheduleWithFixedDelay(
                () -> signals.stopIfItFails(membership::tendRoster), 0, ROSTER_PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }

    private <T extends Closeable> T closeLater(T part) {
        parts.push(part);
        return part;
    }
}

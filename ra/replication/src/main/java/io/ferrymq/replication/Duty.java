package io.ferrymq.replication;

import io.ferrymq.broker.access.Users;
import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.replication.leader.ReplicatedStore;
import io.ferrymq.replication.leader.Tenure;
import io.ferrymq.replication.raft.Consensus;
import io.ferrymq.replication.replica.Replica;
import io.ferrymq.server.Standby;
import io.ferrymq.store.DeposedException;
import io.ferrymq.store.Scheduler;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What has the clients' ports: a broker while this node leads, and else a {@link Standby}. Owned by the node's thread, but
 * for {@link #depose}.
 */
final class Duty implements Closeable {
    private final Path directory;
    private final Settings settings;
    private final Users users;
    private final Cluster cluster;
    private final Replica replica;
    private final Scheduler scheduler;
    private final Consumer<BrokerException> onFailure;
    private volatile @Nullable Tenure tenure;
    private @Nullable Closeable holder;
    private volatile String url = "";

    Duty(
            Path directory,
            Settings settings,
            Users users,
            Cluster cluster,
            Replica replica,
            Scheduler scheduler,
            Consumer<BrokerException> onFailure) {
        this.directory = directory;
        this.settings = settings;
        this.users = users;
        this.cluster = cluster;
        this.replica = replica;
        this.scheduler = scheduler;
        this.onFailure = onFailure;
    }

    /** Is known once it has stood by. */
    String url() {
        return url;
    }

    boolean isLeadingIn(long term) {
        Tenure current = tenure;
        return current != null && current.term() == term && !current.isDeposed();
    }

    /** Starts a broker on the replica. If the node is deposed meanwhile, it stands by instead. */
    void lead(Consensus consensus, long term) throws IOException, BrokerException {
        close();
        Tenure next = new Tenure(consensus, term);
        tenure = next;
        try {
            EmbeddedBroker broker = EmbeddedBroker.start(
                    directory,
                    settings,
                    users,
                    new ReplicatedStore(consensus.cluster(), next, replica, scheduler),
                    cluster);
            holder = broker::close;
            broker.broker().onFailure(failure -> {
                if (!isDeposition(failure)) {
                    onFailure.accept(failure);
                }
            });
        } catch (BrokerException | RuntimeException e) {
            if (!isDeposition(e)) {
                throw e;
            }
            standBy();
        }
    }

    /** A broker that still leads stops cleanly, so that the next one marks no message as perhaps seen. */
    void standBy() throws IOException {
        if (tenure != null || holder == null) {
            close();
            Standby standby = new Standby(settings, users, cluster);
            holder = standby;
            url = standby.url();
        }
    }

    /** Makes the broker refuse all further work. Any thread may call it, and it never waits. */
    void depose() {
        Tenure current = tenure;
        if (current != null) {
            current.depose();
        }
    }

    @Override
    public void close() throws IOException {
        Closeable last = holder;
        holder = null;
        try {
            if (last != null) {
                last.close();
            }
        } finally {
            tenure = null;
        }
    }

    private static boolean isDeposition(@Nullable Throwable failure) {
        return failure != null && (failure instanceof DeposedException || isDeposition(failure.getCause()));
    }
}

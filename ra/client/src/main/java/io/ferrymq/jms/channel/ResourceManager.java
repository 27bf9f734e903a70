package io.ferrymq.jms.channel;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.protocol.support.RationedLog;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's XA branches on one broker, for one user. Keeping them here makes {@code start} and {@code end} free, and
 * lets any resource finish a branch that another began. The class's monitor guards the registry and the channels; the rest is
 * thread-safe.
 */
final class ResourceManager {
    private static final RationedLog LOG = new RationedLog(ResourceManager.class);
    private static final Map<Key, ResourceManager> REGISTRY = new HashMap<>();
    private static final long SWEEP_MILLIS = 250;
    private static final Duration MEMORY_OF_RETIRED = Duration.ofHours(1);

    private record Key(UUID storeId, String address, String user) {}

    private final Key key;
    private final Map<BranchId, Branch> branches = new ConcurrentHashMap<>();
    private final DaemonThreads threads = new DaemonThreads("ferry-xa-timeouts");
    private final ScheduledExecutorService timer = threads.newTimer(1);
    private final AtomicBoolean sweepScheduled = new AtomicBoolean();
    private final Set<Channel> channels = new HashSet<>();

    private ResourceManager(Key key) {
        this.key = key;
    }

    static synchronized ResourceManager acquire(Channel channel, BrokerUrl url, String user) {
        ResourceManager manager =
                REGISTRY.computeIfAbsent(new Key(channel.link().storeId(), url.toString(), user), ResourceManager::new);
        manager.channels.add(channel);
        return manager;
    }

    /** Returns any user's open channel to this URL, which the caller must release, or null if there is none. */
    static synchronized @Nullable Channel retainAnyChannelTo(BrokerUrl url) {
        for (ResourceManager manager : REGISTRY.values()) {
            for (Channel channel : manager.channels) {
                if (manager.key.address().equals(url.toString()) && channel.retain()) {
                    return channel;
                }
            }
        }
        return null;
    }

    void release(Channel channel) {
        synchronized (ResourceManager.class) {
            channels.remove(channel);
            if (!channels.isEmpty()) {
                return;
            }
            REGISTRY.remove(key);
        }
        timer.shutdown();
        threads.join();
    }

    /** Returns null if the branch exists already. */
    @Nullable
    Branch begin(BranchId id, Channel channel) {
        Branch branch = new Branch(id, channel);
        return branches.putIfAbsent(id, branch) == null ? branch : null;
    }

    @Nullable
    Branch find(BranchId id) {
        return branches.get(id);
    }

    void forget(Branch branch) {
        branches.remove(branch.id, branch);
        branch.releaseChannels();
    }

    /** Lets go of the branch's channels, but remembers it for a manager that comes back. */
    void retire(Branch branch) {
        branch.forgottenAt = now() + MEMORY_OF_RETIRED.toMillis();
        scheduleSweep();
        branch.releaseChannels();
    }

    /** Replaces the branch's timeout, and zero removes it. A prepared branch only lets go of its channels then. */
    void setTimeout(Branch branch, int seconds) {
        branch.timesOutAt = seconds == 0 ? Branch.NEVER : now() + TimeUnit.SECONDS.toMillis(seconds);
        if (seconds > 0) {
            scheduleSweep();
        }
    }

    void limitBranchesOf(Channel channel, Duration timeLeft) {
        for (Branch branch : branches.values()) {
            if (branch.uses(channel) && timeLeft.isZero()) {
                expire(branch);
            } else if (branch.uses(channel)) {
                branch.abandonAt(now() + timeLeft.toMillis());
                scheduleSweep();
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A sweep throws nothing.
    private void scheduleSweep() {
        if (!sweepScheduled.get() && sweepScheduled.compareAndSet(false, true)) {
            timer.schedule(this::sweep, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private void sweep() {
        sweepScheduled.set(false);
        long now = now();
        for (Branch branch : branches.values()) {
            if (branch.forgottenAt <= now) {
                forget(branch);
            } else if (branch.deadline() <= now && branch.state() != Branch.State.ENDING) {
                expire(branch);
            }
            if (branch.deadline() != Branch.NEVER || branch.forgottenAt != Branch.NEVER) {
                scheduleSweep();
            }
        }
    }

    private void expire(Branch branch) {
        if (branch.leaveActiveFor(Branch.State.TIMED_OUT)) {
            LOG.log(
                    Level.WARNING,
                    () -> "Rolled back the XA branch " + branch.id
                            + ": it timed out, or its connection closed, before it was prepared. What it received will come"
                            + " again. If this recurs, raise the transaction timeout, or do less in one transaction.");
            branch.transaction.rollback();
        }
        retire(branch);
    }

    private static long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}

package io.ferrymq.replication.raft;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftConfiguration;

/** What Ratis knows of each follower while this node leads. Thread-safe. */
final class Followers {
    /** A follower that is silent for longer gets a copy when it is back, if the log has moved on. */
    private static final long PRESENT_MILLIS = 10_000;

    private final Map<RaftPeerId, Follower> byId = new ConcurrentHashMap<>();

    void add(Follower follower) {
        byId.put(follower.info().getId(), follower);
    }

    void clear() {
        byId.clear();
    }

    void noteAnswer(RaftPeerId id) {
        Follower follower = byId.get(id);
        if (follower != null) {
            follower.info().updateLastRpcResponseTime();
        }
    }

    /** An appender misses a signal that comes just before it waits, and would then sleep until the next heartbeat. */
    void wakeAppenders() {
        byId.values().forEach(follower -> follower.appender().notifyLogAppender());
    }

    void checkThoseJoining() {
        byId.values().forEach(Follower::checkIfJoining);
    }

    /** Returns the index of the last entry that the follower is known to have, or -1 if it has not just answered. */
    long progressOf(RaftPeerId id) {
        Follower follower = byId.get(id);
        return follower == null || follower.leaseNanos() <= 0
                ? -1
                : follower.info().getMatchIndex();
    }

    /** Returns the index of the oldest entry that a follower who answers still needs. */
    long oldestNeeded() {
        return byId.values().stream()
                .map(Follower::info)
                .filter(follower -> follower.getLastRpcResponseTime().elapsedTimeMs() < PRESENT_MILLIS)
                .mapToLong(follower -> follower.getNextIndex() - 1)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** Returns for how much longer no other node can be elected. While the members change, that takes both majorities. */
    long leaseNanos(RaftConfiguration members, RaftPeerId self) {
        return Math.min(leaseNanos(members.getCurrentPeers(), self), leaseNanos(members.getPreviousPeers(), self));
    }

    private long leaseNanos(Collection<RaftPeer> voters, RaftPeerId self) {
        long[] leases = voters.stream()
                .map(RaftPeer::getId)
                .mapToLong(id -> id.equals(self) ? Loyalty.LEASE_NANOS : leaseNanosFrom(id))
                .sorted()
                .toArray();
        return leases.length == 0 ? Loyalty.LEASE_NANOS : leases[(leases.length - 1) / 2];
    }

    private long leaseNanosFrom(RaftPeerId id) {
        Follower follower = byId.get(id);
        return follower == null ? 0 : follower.leaseNanos();
    }
}

package io.ferrymq.replication.raft;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftConfiguration;
import org.apache.ratis.server.leader.FollowerInfo;

/** What Ratis knows of each follower while this node leads. Thread-safe. */
final class Followers {
    /** Leaves a tenth for clocks that run at different rates. */
    private static final long LEASE_NANOS = TimeUnit.MILLISECONDS.toNanos(RaftSettings.LOYALTY_MILLIS) * 9 / 10;

    /** A follower that is silent for longer gets a copy when it is back, if the log has moved on. */
    private static final long PRESENT_MILLIS = 10_000;

    private final Map<RaftPeerId, FollowerInfo> byId = new ConcurrentHashMap<>();

    void add(FollowerInfo follower) {
        byId.put(follower.getId(), follower);
    }

    void clear() {
        byId.clear();
    }

    void noteAnswer(RaftPeerId id) {
        FollowerInfo follower = byId.get(id);
        if (follower != null) {
            follower.updateLastRpcResponseTime();
        }
    }

    /** Returns the index of the last entry that the follower is known to have, or -1 if it has not just answered. */
    long progressOf(RaftPeerId id) {
        FollowerInfo follower = byId.get(id);
        return follower == null || leaseNanosFrom(follower) <= 0 ? -1 : follower.getMatchIndex();
    }

    /** Returns the index of the oldest entry that a follower who answers still needs. */
    long oldestNeeded() {
        return byId.values().stream()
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
                .mapToLong(id -> id.equals(self) ? LEASE_NANOS : leaseNanosFrom(id))
                .sorted()
                .toArray();
        return leases.length == 0 ? LEASE_NANOS : leases[(leases.length - 1) / 2];
    }

    private long leaseNanosFrom(RaftPeerId id) {
        FollowerInfo follower = byId.get(id);
        return follower == null ? 0 : leaseNanosFrom(follower);
    }

    private static long leaseNanosFrom(FollowerInfo follower) {
        return LEASE_NANOS
                - follower.getLastRespondedAppendEntriesSendTime().elapsedTime().toLong(TimeUnit.NANOSECONDS);
    }
}

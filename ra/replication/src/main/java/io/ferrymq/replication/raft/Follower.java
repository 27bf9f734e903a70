package io.ferrymq.replication.raft;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto.AppendResult;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.util.Timestamp;

/** One follower of this leader. It stands between Ratis's leader and the appender that feeds the follower. Thread-safe. */
final class Follower implements LeaderState {
    /**
     * A follower that commits do not wait for gets one append in this time, so that it syncs for many at once. It is also
     * the longest that a commit waits for that follower to step in when another fails.
     */
    private static final long RESERVE_PACE_NANOS = TimeUnit.MILLISECONDS.toNanos(4);

    private final RaftServer.Division server;
    private final LeaderState leader;
    private final FollowerInfo info;
    private final LogAppender appender;
    private final Runnable stepDown;

    /** When the last append that it accepted was sent. Ratis's own note of that counts refusals too. */
    private volatile Timestamp loyalSince;

    Follower(RaftServer.Division server, LeaderState leader, FollowerInfo info, Runnable stepDown) {
        this.server = server;
        this.leader = leader;
        this.info = info;
        this.stepDown = stepDown;
        loyalSince = info.getLastRespondedAppendEntriesSendTime();
        appender = LogAppender.newLogAppenderDefault(server, this, info);
    }

    FollowerInfo info() {
        return info;
    }

    LogAppender appender() {
        return appender;
    }

    /** Returns for how much longer it will elect no other node; that is negative once the time is over. */
    long leaseNanos() {
        return Loyalty.LEASE_NANOS - nanosSince(loyalSince);
    }

    /** Has Ratis look whether a joining node has fallen silent, which a busy leader never does by itself. */
    void checkIfJoining() {
        if (leader.isFollowerBootstrapping(info)) {
            leader.onFollowerSuccessAppendEntries(info);
        }
    }

    /** Runs on the appender's thread, which sends nothing more until this returns. */
    @Override
    public void onFollowerSuccessAppendEntries(FollowerInfo follower) {
        boolean committedWithoutIt = server.getRaftLog().getLastCommittedIndex() >= follower.getMatchIndex();
        leader.onFollowerSuccessAppendEntries(follower);
        if (committedWithoutIt) {
            LockSupport.parkNanos(RESERVE_PACE_NANOS - nanosSince(follower.getLastRespondedAppendEntriesSendTime()));
        }
    }

    @Override
    public void onAppendEntriesReply(LogAppender from, AppendEntriesReplyProto reply) {
        if (reply.getResult() != AppendResult.NOT_LEADER) {
            loyalSince = info.getLastRespondedAppendEntriesSendTime();
        }
        leader.onAppendEntriesReply(from, reply);
    }

    /**
     * Ratis would replace the appender that has failed, and take the follower for a joining node for the rest of the term: it
     * would ignore the later terms that it reports, and drop it with the next change of members that fails.
     */
    @Override
    public void restart(LogAppender failed) {
        stepDown.run();
    }

    @Override
    public AppendEntriesRequestProto newAppendEntriesRequestProto(
            FollowerInfo follower, List<LogEntryProto> entries, TermIndex previous, long callId) {
        return leader.newAppendEntriesRequestProto(follower, entries, previous, callId);
    }

    @Override
    public void checkHealth(FollowerInfo follower) {
        leader.checkHealth(follower);
    }

    @Override
    public boolean onFollowerTerm(FollowerInfo follower, long term) {
        return leader.onFollowerTerm(follower, term);
    }

    @Override
    public void onFollowerCommitIndex(FollowerInfo follower, long index) {
        leader.onFollowerCommitIndex(follower, index);
    }

    @Override
    public boolean isFollowerBootstrapping(FollowerInfo follower) {
        return leader.isFollowerBootstrapping(follower);
    }

    private static long nanosSince(Timestamp moment) {
        return moment.elapsedTime().toLong(TimeUnit.NANOSECONDS);
    }
}

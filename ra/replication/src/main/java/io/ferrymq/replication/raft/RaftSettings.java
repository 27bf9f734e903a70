package io.ferrymq.replication.raft;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.RaftConfigKeys;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.RaftServerConfigKeys.LeaderElection;
import org.apache.ratis.server.RaftServerConfigKeys.Log;
import org.apache.ratis.server.RaftServerConfigKeys.RetryCache;
import org.apache.ratis.server.RaftServerConfigKeys.Rpc;
import org.apache.ratis.server.RaftServerConfigKeys.Snapshot;
import org.apache.ratis.util.SizeInBytes;
import org.apache.ratis.util.TimeDuration;

/** Where Ferry departs from Ratis's defaults, and why. */
final class RaftSettings {
    /** A follower that has heard the leader within this time neither stands for election nor supports another. */
    static final long LOYALTY_MILLIS = 1000;

    static final long LONGEST_ELECTION_TIMEOUT_MILLIS = 1500;

    private RaftSettings() {}

    static RaftProperties in(Path directory) {
        RaftProperties properties = new RaftProperties();
        RaftConfigKeys.Rpc.setType(properties, new TransportType());
        RaftServerConfigKeys.setStorageDir(properties, List.of(directory.toFile()));
        setElections(properties);
        setLog(properties);
        return properties;
    }

    private static void setElections(RaftProperties properties) {
        Rpc.setTimeoutMin(properties, millis(LOYALTY_MILLIS));
        Rpc.setTimeoutMax(properties, millis(LONGEST_ELECTION_TIMEOUT_MILLIS));
        // A leader that has lost its majority may have the only log that can win, so it must not sit out for long.
        LeaderElection.setLeaderStepDownWaitTime(properties, millis(LONGEST_ELECTION_TIMEOUT_MILLIS));
        // The founder adds all other nodes at once.
        LeaderElection.setMemberMajorityAdd(properties, true);
        // A joining node is given up after this much silence. One slice of its copy can be a whole large message.
        RaftServerConfigKeys.setStagingTimeout(properties, TimeDuration.valueOf(10, TimeUnit.SECONDS));
        // A node that was frozen should carry on, and not stop.
        RaftServerConfigKeys.setCloseThreshold(properties, TimeDuration.valueOf(365, TimeUnit.DAYS));
    }

    private static void setLog(RaftProperties properties) {
        // These would cost a second entry, and so a second sync, for each commit.
        Log.setLogMetadataEnabled(properties, false);
        // The transport passes on one append at a time, which spares a change of thread.
        Log.setAppendEntriesComposeEnabled(properties, false);
        Log.setSegmentSizeMax(properties, SizeInBytes.valueOf("8MB"));
        Log.setSegmentCacheNumMax(properties, 2);
        // Nothing is proposed twice.
        RetryCache.setExpiryTime(properties, millis(LOYALTY_MILLIS));
        // Ratis counts entries and not bytes, so it asks always, and the state machine decides.
        Snapshot.setAutoTriggerEnabled(properties, true);
        Snapshot.setAutoTriggerThreshold(properties, 1);
        Log.setPurgeGap(properties, 1);
        Log.setPurgeUptoSnapshotIndex(properties, true);
    }

    private static TimeDuration millis(long millis) {
        return TimeDuration.valueOf(millis, TimeUnit.MILLISECONDS);
    }
}

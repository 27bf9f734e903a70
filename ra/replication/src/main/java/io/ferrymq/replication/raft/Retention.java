package io.ferrymq.replication.raft;

import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.ratis.server.raftlog.RaftLog;

/**
 * Decides when a checkpoint is due, and how much of the Raft log must stay behind it so that a follower can catch up without
 * a copy. Owned by the thread that applies entries.
 */
final class Retention {
    private static final long BYTES_BETWEEN_CHECKPOINTS = 32 << 20;

    /** Ratis has an object on the heap for each entry, so small ones must not be kept by the million. */
    private static final int LEAST_BYTES_OF_AN_ENTRY = 2048;

    private static final int CHECKPOINTS_KEPT = 4;
    private static final int MOST_CHECKPOINTS_KEPT_FOR_A_FOLLOWER = 32;

    /** Their indexes, oldest first. The log reaches back at least to the first. */
    private final Deque<Long> checkpoints = new ArrayDeque<>();

    private long bytesSinceCheckpoint;

    /** Tells whether a start keeps this much log from before its checkpoint, for followers that are behind. */
    static boolean isKeptAtAStart(long bytes, long entries) {
        return Math.max(bytes, entries * LEAST_BYTES_OF_AN_ENTRY) <= 2 * BYTES_BETWEEN_CHECKPOINTS;
    }

    void restartAt(long checkpoint) {
        checkpoints.clear();
        checkpoints.add(checkpoint);
        bytesSinceCheckpoint = 0;
    }

    void noteEntry(int bytes) {
        bytesSinceCheckpoint += Math.max(bytes, LEAST_BYTES_OF_AN_ENTRY);
    }

    boolean isCheckpointDue() {
        return bytesSinceCheckpoint >= BYTES_BETWEEN_CHECKPOINTS;
    }

    /**
     * Returns the index through which the log may go, or {@link RaftLog#INVALID_LOG_INDEX}.
     *
     * @param liveBytes a follower may keep that much more, since a copy that outruns the traffic takes no longer
     */
    long afterCheckpoint(long checkpoint, long oldestNeeded, long liveBytes) {
        bytesSinceCheckpoint = 0;
        checkpoints.add(checkpoint);
        long mostKept = MOST_CHECKPOINTS_KEPT_FOR_A_FOLLOWER + liveBytes / BYTES_BETWEEN_CHECKPOINTS;
        long unneeded = RaftLog.INVALID_LOG_INDEX;
        while (checkpoints.size() > (checkpoints.element() < oldestNeeded ? CHECKPOINTS_KEPT : mostKept)) {
            unneeded = checkpoints.remove();
        }
        return unneeded;
    }
}

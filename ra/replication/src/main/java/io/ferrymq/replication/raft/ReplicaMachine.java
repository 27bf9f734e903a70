package io.ferrymq.replication.raft;

import io.ferrymq.replication.replica.Replica;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RaftConfigurationProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftGroupMemberId;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.server.storage.FileInfo;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.statemachine.impl.FileListSnapshotInfo;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.util.LifeCycle;
import org.jspecify.annotations.Nullable;

/** Shows the {@link Replica} to Ratis as its state machine. One thread of Ratis's applies entries and makes checkpoints. */
final class ReplicaMachine extends BaseStateMachine {
    /** The answer to a part that did not count. Any other is empty. */
    private static final Message TOO_LATE = Message.valueOf("too late");

    private final Replica replica;
    private final RaftFiles files;
    private final Followers followers;
    private final RaftEvents events;
    private final Retention retention = new Retention();
    private volatile TermIndex expectedSnapshot = TermIndex.INITIAL_VALUE;
    private volatile List<FileInfo> token = List.of();
    private volatile boolean paused;

    ReplicaMachine(Replica replica, RaftFiles files, Followers followers, RaftEvents events) {
        this.replica = replica;
        this.files = files;
        this.followers = followers;
        this.events = events;
        reinitialize();
    }

    @Override
    public void initialize(RaftServer server, RaftGroupId group, RaftStorage storage) throws IOException {
        super.initialize(server, group, storage);
        token = List.of(files.token());
    }

    @Override
    public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
        LogEntryProto entry = transaction.getLogEntry();
        ByteString content = entry.getStateMachineLogEntry().getLogData();
        try {
            boolean counted = replica.apply(TermIndex.valueOf(entry), content);
            updateLastAppliedTermIndex(entry.getTerm(), entry.getIndex());
            retention.noteEntry(content.size());
            return CompletableFuture.completedFuture(counted ? Message.EMPTY : TOO_LATE);
        } catch (IOException e) {
            // After a failed future, Ratis would go on with the next entry.
            throw fail(e);
        }
    }

    @Override
    public void notifyTermIndexUpdated(long term, long index) {
        super.notifyTermIndexUpdated(term, index);
        replica.pass(TermIndex.valueOf(term, index));
    }

    /** Ratis uses the result only to purge its log. */
    @Override
    public long takeSnapshot() {
        try {
            return retention.isCheckpointDue()
                    ? retention.afterCheckpoint(
                            replica.makeCheckpoint().getIndex(),
                            followers.oldestNeeded(),
                            replica.store().footprint().liveBytes())
                    : RaftLog.INVALID_LOG_INDEX;
        } catch (IOException e) {
            throw fail(e);
        }
    }

    @Override
    public @Nullable SnapshotInfo getLatestSnapshot() {
        TermIndex checkpoint = replica.checkpoint();
        return checkpoint.getIndex() < 0 ? null : new FileListSnapshotInfo(token, checkpoint);
    }

    void expectSnapshot(TermIndex checkpoint) {
        expectedSnapshot = checkpoint;
    }

    /** Ratis calls this once it has accepted the leader's snapshot, just before its log skips to there. */
    @Override
    public void pause() {
        try {
            replica.finishCopy(expectedSnapshot);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        paused = true;
    }

    @Override
    public LifeCycle.State getLifeCycleState() {
        return paused ? LifeCycle.State.PAUSED : LifeCycle.State.RUNNING;
    }

    @Override
    public void reinitialize() {
        paused = false;
        setLastAppliedTermIndex(replica.checkpoint());
        retention.restartAt(replica.checkpoint().getIndex());
    }

    @Override
    public void notifyLeaderReady() {
        events.changed();
    }

    @Override
    public void notifyLeaderChanged(RaftGroupMemberId self, RaftPeerId leader) {
        events.changed();
    }

    @Override
    public void notifyConfigurationChanged(long term, long index, RaftConfigurationProto members) {
        events.changed();
    }

    @Override
    public void notifyNotLeader(Collection<TransactionContext> undecided) {
        events.deposed();
    }

    @Override
    public void notifyLogFailed(Throwable cause, @Nullable LogEntryProto entry) {
        events.failed(new IOException("Cannot write the Raft log: " + cause, cause));
    }

    private UncheckedIOException fail(IOException cause) {
        events.failed(cause);
        return new UncheckedIOException(cause);
    }
}

package io.ferrymq.replication.raft;

import io.ferrymq.replication.peer.Call;
import io.ferrymq.replication.replica.Range;
import io.ferrymq.replication.replica.Replica;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.proto.RaftProtos.TermIndexProto;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/**
 * Takes the calls of other nodes' {@link Transport}. The monitor lets one change the log or the store at a time: Ratis
 * confirms an entry that it has already, so a repeated append must wait for the sync of the first. It also
 * keeps an append from slipping between the check of {@link Loyalty} and the vote.
 */
final class Receiver {
    private static final Logger LOG = System.getLogger(Receiver.class.getName());
    private static final ByteString WANTED = ByteString.copyFrom(new byte[] {1});

    private final RaftServer server;
    private final RaftServer.Division division;
    private final Loyalty loyalty;
    private final ReplicaMachine machine;
    private final Replica replica;
    private final RaftFiles files;

    Receiver(RaftServer.Division division, Loyalty loyalty, ReplicaMachine machine, Replica replica, RaftFiles files) {
        server = division.getRaftServer();
        this.division = division;
        this.loyalty = loyalty;
        this.machine = machine;
        this.replica = replica;
        this.files = files;
    }

    /** Returns the payload of {@link Call#COPY}: the length of the checkpoint in one byte, that, and the range. */
    static ByteString slice(ByteString checkpoint, Range range) throws IOException {
        return ByteString.copyFrom(new byte[] {(byte) checkpoint.size()})
                .concat(checkpoint)
                .concat(range.encode());
    }

    ByteString answer(Call call, ByteString payload) throws IOException {
        return switch (call) {
            case VOTE -> voteIfFree(RequestVoteRequestProto.parseFrom(payload));
            case VOTE_FOR_SUCCESSOR -> vote(RequestVoteRequestProto.parseFrom(payload));
            case APPEND -> append(AppendEntriesRequestProto.parseFrom(payload));
            case START_ELECTION -> stand(StartLeaderElectionRequestProto.parseFrom(payload));
            case BEGIN_COPY -> beginCopy(checkpointIn(payload));
            case COPY -> continueCopy(payload);
            case INSTALL -> install(InstallSnapshotRequestProto.parseFrom(payload));
            default -> throw new IOException(call + " is out of place");
        };
    }

    private ByteString stand(StartLeaderElectionRequestProto request) throws IOException {
        loyalty.noteSuccession(request.getLeaderLastEntry().getTerm());
        return server.startLeaderElection(request).toByteString();
    }

    private ByteString voteIfFree(RequestVoteRequestProto request) throws IOException {
        if (request.getPreVote()) {
            return vote(request);
        }
        synchronized (this) {
            loyalty.checkFreeToVote();
            return vote(request);
        }
    }

    private ByteString vote(RequestVoteRequestProto request) throws IOException {
        ByteString answer = server.requestVote(request).toByteString();
        files.syncVote(request);
        return answer;
    }

    private synchronized ByteString append(AppendEntriesRequestProto request) throws IOException {
        AppendEntriesReplyProto reply = Replies.await(server.appendEntriesAsync(request), () -> {
            // A log that is closed drops the writes in its queue.
            if (!division.getInfo().isAlive()) {
                throw new IOException("this node is stopping");
            }
        });
        if (reply.getResult() != AppendEntriesReplyProto.AppendResult.NOT_LEADER) {
            loyalty.renew();
        }
        return reply.toByteString();
    }

    private synchronized ByteString beginCopy(TermIndex checkpoint) {
        RaftLog log = division.getRaftLog();
        if (log.contains(checkpoint)) {
            // Ratis cannot write on after a snapshot in the middle of its log, but declines one of what is committed.
            log.updateCommitIndex(checkpoint.getIndex(), checkpoint.getTerm(), false);
            return ByteString.EMPTY;
        }
        if (!replica.beginCopy(checkpoint)) {
            return ByteString.EMPTY;
        }
        LOG.log(Level.INFO, "This node is new or far behind, so it takes a copy of the leader's data.");
        return WANTED;
    }

    private synchronized ByteString continueCopy(ByteString slice) throws IOException {
        int rangeAt = 1 + slice.byteAt(0);
        replica.continueCopy(checkpointIn(slice.substring(1, rangeAt)), Range.decode(slice.substring(rangeAt)));
        return ByteString.EMPTY;
    }

    private synchronized ByteString install(InstallSnapshotRequestProto request) throws IOException {
        if (request.getLeaderTerm() < division.getInfo().getCurrentTerm()) {
            // Ratis would refuse the snapshot, but adopt the deposed leader's list of members.
            return server.installSnapshot(request.toBuilder()
                            .clearLastRaftConfigurationLogEntryProto()
                            .build())
                    .toByteString();
        }
        machine.expectSnapshot(TermIndex.valueOf(request.getSnapshotChunk().getTermIndex()));
        ByteString answer = server.installSnapshot(request).toByteString();
        files.syncNames();
        return answer;
    }

    private static TermIndex checkpointIn(ByteString bytes) throws IOException {
        return TermIndex.valueOf(TermIndexProto.parseFrom(bytes));
    }
}

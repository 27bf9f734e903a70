package io.ferrymq.replication.raft;

import io.ferrymq.replication.peer.Call;
import io.ferrymq.replication.replica.Range;
import io.ferrymq.replication.replica.Replica;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.proto.RaftProtos.TermIndexProto;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/**
 * Takes the calls of other nodes' {@link Transport}. The monitor lets one change the log or the store at a time: Ratis
 * confirms an entry that it has already, so a repeated append must wait for the sync of the first.
 */
final class Receiver {
    private static final Logger LOG = System.getLogger(Receiver.class.getName());
    private static final ByteString WANTED = ByteString.copyFrom(new byte[] {1});

    private final RaftServer server;
    private final ReplicaMachine machine;
    private final Replica replica;
    private final RaftFiles files;

    Receiver(RaftServer server, ReplicaMachine machine, Replica replica, RaftFiles files) {
        this.server = server;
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
            case VOTE -> vote(RequestVoteRequestProto.parseFrom(payload));
            case APPEND -> append(AppendEntriesRequestProto.parseFrom(payload));
            case START_ELECTION ->
                server.startLeaderElection(StartLeaderElectionRequestProto.parseFrom(payload))
                        .toByteString();
            case BEGIN_COPY -> beginCopy(checkpointIn(payload));
            case COPY -> continueCopy(payload);
            case INSTALL -> install(InstallSnapshotRequestProto.parseFrom(payload));
            default -> throw new IOException(call + " is out of place");
        };
    }

    private ByteString vote(RequestVoteRequestProto request) throws IOException {
        ByteString answer = server.requestVote(request).toByteString();
        files.syncVote(request);
        return answer;
    }

    private synchronized ByteString append(AppendEntriesRequestProto request) throws IOException {
        return server.appendEntries(request).toByteString();
    }

    private synchronized ByteString beginCopy(TermIndex checkpoint) {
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
        machine.expectSnapshot(TermIndex.valueOf(request.getSnapshotChunk().getTermIndex()));
        ByteString answer = server.installSnapshot(request).toByteString();
        files.syncNames();
        return answer;
    }

    private static TermIndex checkpointIn(ByteString bytes) throws IOException {
        return TermIndex.valueOf(TermIndexProto.parseFrom(bytes));
    }
}

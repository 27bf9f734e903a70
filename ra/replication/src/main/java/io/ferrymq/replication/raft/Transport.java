package io.ferrymq.replication.raft;

import io.ferrymq.protocol.wire.HostAndPort;
import io.ferrymq.replication.peer.Call;
import io.ferrymq.replication.peer.PeerCaller;
import io.ferrymq.replication.replica.Range;
import io.ferrymq.replication.replica.Replica;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotReplyProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteReplyProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionReplyProto;
import org.apache.ratis.proto.RaftProtos.StartLeaderElectionRequestProto;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerRpc;
import org.apache.ratis.server.ServerFactory;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/**
 * Carries Ratis's calls to other nodes, where a {@link Receiver} takes them. Ratis's own transports cannot check a user and
 * password. Thread-safe.
 */
final class Transport implements ServerFactory, RaftServerRpc {
    private static final long PAUSE_AFTER_A_FAILED_COPY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final HostAndPort ownAddress;
    private final PeerCaller caller;
    private final Replica replica;
    private final RaftFiles files;
    private final Followers followers;
    private final Loyalty loyalty;
    private final Runnable stepDown;
    private final Map<ByteString, HostAndPort> addresses = new ConcurrentHashMap<>();

    Transport(
            HostAndPort ownAddress,
            PeerCaller caller,
            Replica replica,
            RaftFiles files,
            Followers followers,
            Loyalty loyalty,
            Runnable stepDown) {
        this.ownAddress = ownAddress;
        this.caller = caller;
        this.replica = replica;
        this.files = files;
        this.followers = followers;
        this.loyalty = loyalty;
        this.stepDown = stepDown;
    }

    @Override
    public RequestVoteReplyProto requestVote(RequestVoteRequestProto request) throws IOException {
        files.syncVote(request);
        Call call = loyalty.isAsSuccessor(request) ? Call.VOTE_FOR_SUCCESSOR : Call.VOTE;
        return RequestVoteReplyProto.parseFrom(call(request.getServerRequest(), call, request.toByteString()));
    }

    @Override
    public AppendEntriesReplyProto appendEntries(AppendEntriesRequestProto request) throws IOException {
        return AppendEntriesReplyProto.parseFrom(call(request.getServerRequest(), Call.APPEND, request.toByteString()));
    }

    @Override
    public StartLeaderElectionReplyProto startLeaderElection(StartLeaderElectionRequestProto request)
            throws IOException {
        return StartLeaderElectionReplyProto.parseFrom(
                call(request.getServerRequest(), Call.START_ELECTION, request.toByteString()));
    }

    /** Ratis's snapshot is only a token for the checkpoint. The store goes ahead of it. */
    @Override
    public InstallSnapshotReplyProto installSnapshot(InstallSnapshotRequestProto request) throws IOException {
        try {
            copyStore(
                    request.getServerRequest(),
                    request.getSnapshotChunk().getTermIndex().toByteString());
            return InstallSnapshotReplyProto.parseFrom(
                    call(request.getServerRequest(), Call.INSTALL, request.toByteString()));
        } catch (IOException e) {
            // Ratis tries again at once.
            LockSupport.parkNanos(PAUSE_AFTER_A_FAILED_COPY_NANOS);
            throw e;
        }
    }

    @Override
    public void addRaftPeers(Collection<RaftPeer> peers) {
        peers.forEach(peer -> addresses.put(peer.getId().toByteString(), HostAndPort.parse(peer.getAddress())));
    }

    @Override
    public LogAppender newLogAppender(RaftServer.Division server, LeaderState leader, FollowerInfo info) {
        Follower follower = new Follower(server, leader, info, stepDown);
        followers.add(follower);
        return follower.appender();
    }

    @Override
    public void notifyNotLeader(RaftGroupId group) {
        followers.clear();
    }

    @Override
    public RaftServerRpc newRaftServerRpc(RaftServer server) {
        return this;
    }

    @Override
    public RpcType getRpcType() {
        return new TransportType();
    }

    @Override
    public InetSocketAddress getInetSocketAddress() {
        return InetSocketAddress.createUnresolved(ownAddress.host(), ownAddress.port());
    }

    /** The caller has dropped the connection already. */
    @Override
    public void handleException(RaftPeerId peer, Exception failure, boolean reconnect) {}

    /** The node opens and closes its port, which it needs before it has a cluster. */
    @Override
    public void start() {}

    @Override
    public void close() {}

    private void copyStore(RaftRpcRequestProto to, ByteString checkpoint) throws IOException {
        boolean more = !call(to, Call.BEGIN_COPY, checkpoint).isEmpty();
        for (long key = Range.BEGINNING; more; ) {
            Range range = replica.rangeAfter(key);
            call(to, Call.COPY, Receiver.slice(checkpoint, range));
            followers.noteAnswer(RaftPeerId.valueOf(to.getReplyId()));
            key = range.through();
            more = !range.isLast();
        }
    }

    private ByteString call(RaftRpcRequestProto to, Call call, ByteString payload) throws IOException {
        String member = to.getReplyId().toStringUtf8();
        HostAndPort address = addresses.get(to.getReplyId());
        if (address == null) {
            throw new IOException("The address of " + member + " is unknown");
        }
        return caller.call(address, member, call, payload);
    }
}

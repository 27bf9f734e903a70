package io.ferrymq.replication.raft;

import io.ferrymq.replication.peer.Call;
import io.ferrymq.replication.peer.PeerCaller;
import io.ferrymq.replication.replica.Replica;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.ratis.proto.RaftProtos.CommitInfoProto;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientAsynchronousProtocol;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.protocol.TransferLeadershipRequest;
import org.apache.ratis.server.DivisionInfo;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.storage.RaftStorage.StartupOption;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.util.ExitUtils;
import org.apache.ratis.util.ProtoUtils;
import org.jspecify.annotations.Nullable;

/** This node's Ratis server, in Ferry's terms. Thread-safe. */
public final class Consensus implements Closeable {
    /** Stands for the term while this node is not ready to lead. */
    public static final long NO_TERM = -1;

    private static final Duration HAND_OVER_PATIENCE = Duration.ofSeconds(3);

    /** A leader whose lease has been over for this long has lost its majority. */
    private static final long MOST_NANOS_WITHOUT_A_LEASE =
            Duration.ofMillis(RaftSettings.LONGEST_ELECTION_TIMEOUT_MILLIS).toNanos();

    private final Member self;
    private final RaftGroupId group;
    private final Followers followers = new Followers();
    private final RaftServer server;
    private final RaftServer.Division division;
    private final Receiver receiver;
    private final ClientId client = ClientId.randomId();
    private final AtomicLong lastCall = new AtomicLong();
    private volatile long termHandedOver = NO_TERM;

    /** Starts Ratis. A founder is the only member at first; any other node learns the members from the leader. */
    public Consensus(
            Member self,
            UUID cluster,
            boolean founder,
            Path directory,
            Replica replica,
            PeerCaller caller,
            RaftEvents events)
            throws IOException {
        this.self = self;
        group = RaftGroupId.valueOf(cluster);
        RaftFiles files = new RaftFiles(directory, cluster);
        long checkpoint = replica.checkpoint().getIndex();
        boolean hasRun = files.exist();
        if (hasRun) {
            files.mend(checkpoint);
        } else if (checkpoint > Replica.FOUNDATION.getIndex()) {
            throw new IOException("The Raft log in " + directory + " is missing");
        }
        RatisLog.keepToFailures();
        ExitUtils.disableSystemExit();
        // Ratis falls back on these members while it catches up after a copy, and a founder alone would elect itself.
        List<RaftPeer> firstMembers = founder && !files.haveMembers() ? List.of(self.toPeer()) : List.of();
        Loyalty loyalty = new Loyalty();
        ReplicaMachine machine = new ReplicaMachine(replica, files, followers, events);

        server = RaftServer.newBuilder()
                .setServerId(self.peerId())
                .setGroup(RaftGroup.valueOf(group, firstMembers))
                .setOption(StartupOption.RECOVER)
                .setStateMachine(machine)
                .setProperties(RaftSettings.in(directory))
                .setParameters(TransportType.parametersWith(
                        new Transport(self.address(), caller, replica, files, followers, loyalty, this::stepDown)))
                .build();
        try {
            server.start();
        } catch (CompletionException e) {
            throw new IOException("Cannot open the Raft log in " + directory + ": " + e.getMessage(), e);
        }
        division = server.getDivision(group);
        receiver = new Receiver(division, loyalty, machine, replica, files);
    }

    public UUID cluster() {
        return group.getUuid();
    }

    /** Takes another node's call. */
    public ByteString answer(Call call, ByteString payload) throws IOException {
        return receiver.answer(call, payload);
    }

    /** Ratis stops by itself once it learns that this node has been removed. */
    public boolean isRunning() {
        return division.getInfo().isAlive();
    }

    /** Returns the term, if this node leads and has applied all that earlier leaders committed; else {@link #NO_TERM}. */
    public long termAsLeader() {
        DivisionInfo info = division.getInfo();
        long term = info.getCurrentTerm();
        return info.isLeaderReady() && info.getCurrentTerm() == term && term != termHandedOver ? term : NO_TERM;
    }

    public Optional<Member> leader() {
        return members().stream()
                .filter(member -> member.peerId().equals(division.getInfo().getLeaderId()))
                .findAny();
    }

    /** Returns the voters, by name. */
    public List<Member> members() {
        return division.getRaftConf().getCurrentPeers().stream()
                .map(Member::of)
                .sorted(Comparator.comparing(Member::name))
                .toList();
    }

    /** Returns how many committed entries each is not known to have. On the leader, it has those who are joining too. */
    public Map<Member, Long> lags() {
        long committed = division.getRaftLog().getLastCommittedIndex();
        Map<Member, Long> reached = new HashMap<>();
        for (CommitInfoProto info : division.getCommitInfos()) {
            if (!info.getServer().getAddress().isEmpty() && info.getCommitIndex() >= 0) {
                Member member = Member.of(ProtoUtils.toRaftPeer(info.getServer()));
                reached.put(member, Math.max(info.getCommitIndex(), progressOf(member)));
                committed = Math.max(committed, info.getCommitIndex());
            }
        }
        for (Member member : members()) {
            reached.putIfAbsent(member, 0L);
        }
        long end = committed;
        reached.replaceAll((member, index) -> Math.max(end - index, 0));
        return reached;
    }

    /** Returns the index of the last entry that this leader's follower has, or -1 if it has not just answered. */
    public long progressOf(Member follower) {
        return followers.progressOf(follower.peerId());
    }

    /** Returns for how much longer no node but this leader can be elected. */
    public long leaseNanos() {
        return followers.leaseNanos(division.getRaftConf(), self.peerId());
    }

    /** Returns once the entry is committed and applied here, and tells whether it counted. False can also mean unknown. */
    public boolean propose(ByteString entry) throws IOException {
        // The server would pass this to another thread, and wait for that, only to give it to the division.
        CompletableFuture<Boolean> counted = ((RaftClientAsynchronousProtocol) division)
                .submitClientRequestAsync(RaftClientRequest.newBuilder()
                        .setClientId(client)
                        .setServerId(self.peerId())
                        .setGroupId(group)
                        .setCallId(lastCall.incrementAndGet())
                        .setType(RaftClientRequest.writeRequestType())
                        .setMessage(Message.valueOf(entry))
                        .build())
                .handle((reply, failure) -> failure == null
                        && reply.isSuccess()
                        && reply.getMessage().getContent().isEmpty());
        return Replies.await(counted, followers::wakeAppenders);
    }

    /** Returns once those who are new have caught up, and the change is committed. */
    public void setMembers(List<Member> members) throws IOException {
        SetConfigurationRequest request = new SetConfigurationRequest(
                client,
                self.peerId(),
                group,
                lastCall.incrementAndGet(),
                members.stream().map(Member::toPeer).toList());
        check(Replies.await(server.setConfigurationAsync(request), this::watchChangeOfMembers));
    }

    /** This node leads no more in this term even if that fails, since the successor may yet hear that it is to stand. */
    public void handOver(Member successor) throws IOException {
        long term = termAsLeader();
        if (term == NO_TERM) {
            throw new IOException("it does not lead");
        }
        termHandedOver = term;
        try {
            check(server.transferLeadership(transferTo(successor.peerId())));
        } catch (IOException e) {
            stepDown();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        // The server alone would return while its division was still applying entries.
        division.close();
        server.close();
    }

    /** Ratis does not look for its majority while a node is joining. */
    private void watchChangeOfMembers() throws IOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("this node is stopping");
        }
        followers.checkThoseJoining();
        if (leaseNanos() < -MOST_NANOS_WITHOUT_A_LEASE) {
            stepDown();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It fails only where this node does not lead.
    private void stepDown() {
        try {
            server.transferLeadershipAsync(transferTo(null));
        } catch (IOException e) {
            // Ratis has stopped.
        }
    }

    private TransferLeadershipRequest transferTo(@Nullable RaftPeerId successor) {
        return new TransferLeadershipRequest(
                client, self.peerId(), group, lastCall.incrementAndGet(), successor, HAND_OVER_PATIENCE.toMillis());
    }

    private static void check(RaftClientReply reply) throws IOException {
        if (!reply.isSuccess()) {
            throw reply.getException();
        }
    }
}

package io.ferrymq.replication.raft;

import static io.ferrymq.replication.replica.Replica.FOUNDATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ferrymq.broker.embedded.ThreadScheduler;
import io.ferrymq.replication.leader.ReplicatedStore;
import io.ferrymq.replication.leader.Tenure;
import io.ferrymq.replication.peer.Call;
import io.ferrymq.replication.replica.ChangeCodec;
import io.ferrymq.replication.replica.Part;
import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto;
import org.apache.ratis.proto.RaftProtos.AppendEntriesReplyProto.AppendResult;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto;
import org.apache.ratis.proto.RaftProtos.InstallSnapshotRequestProto.SnapshotChunkProto;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RaftConfigurationProto;
import org.apache.ratis.proto.RaftProtos.RaftGroupIdProto;
import org.apache.ratis.proto.RaftProtos.RaftRpcRequestProto;
import org.apache.ratis.proto.RaftProtos.RequestVoteRequestProto;
import org.apache.ratis.proto.RaftProtos.StateMachineLogEntryProto;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.exceptions.NotLeaderException;
import org.apache.ratis.protocol.exceptions.TransferLeadershipException;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Gives real nodes the calls and answers that random faults bring about too rarely. */
@EnabledIfSystemProperty(named = "cluster.faults", matches = ".*")
@Execution(ExecutionMode.CONCURRENT)
class ConsensusTest {
    @TempDir
    Path root;

    private final UUID cluster = UUID.randomUUID();
    private final List<Voter> all = new ArrayList<>();
    private Voter a;
    private Voter b;
    private Voter c;

    @BeforeEach
    void startThreeWithNoMembers() throws IOException {
        a = start("a");
        a.replica.found();
        a.start(false);
        b = start("b");
        c = start("c");
    }

    @AfterEach
    void stopAll() throws IOException {
        for (Voter voter : all) {
            voter.close();
        }
    }

    @Test
    void refusalsRenewNoLease() throws IOException {
        found();
        for (Voter follower : List.of(b, c)) {
            // Without a later term, the leader stays for as long as the test needs.
            follower.handler = (call, to, payload) -> call != Call.APPEND
                    ? follower.answer(call, payload)
                    : AppendEntriesReplyProto.parseFrom(follower.answer(call, payload)).toBuilder()
                            .setResult(AppendResult.NOT_LEADER)
                            .build()
                            .toByteString();
        }

        eventually(() -> a.consensus.leaseNanos() < 0);
    }

    @Test
    void aFollowerVotesForNobodyWhileItsLeaderMayHoldALease() throws IOException {
        found();
        ByteString request = RequestVoteRequestProto.newBuilder()
                .setServerRequest(from(c))
                .setCandidateTerm(100)
                .setCandidateLastEntry(TermIndex.valueOf(99, 99).toProto())
                .build()
                .toByteString();

        assertThat(commit(a)).isTrue();
        assertThatThrownBy(() -> b.answer(Call.VOTE, request)).hasMessageContaining("heard from its leader");
        b.start(false);
        assertThatThrownBy(() -> b.answer(Call.VOTE, request)).hasMessageContaining("heard from its leader");
    }

    @Test
    void aSuccessorNeedNotWaitForTheLease() throws IOException {
        long term = found();

        a.consensus.handOver(b.member);

        eventually(() -> b.consensus.termAsLeader() == term + 1);
    }

    @Test
    void aHandOverThatMayYetArriveEndsTheTerm() throws IOException {
        long term = found();
        b.refuse(Call.START_ELECTION);

        // Ratis reports the refusal if the successor was up to date at once, and otherwise a timeout.
        assertThatThrownBy(() -> a.consensus.handOver(b.member)).isInstanceOf(TransferLeadershipException.class);

        assertThat(a.consensus.termAsLeader()).isNotEqualTo(term);
        eventually(() -> all.stream().anyMatch(voter -> voter.consensus.termAsLeader() > term));
    }

    @Test
    void aDeposedLeaderStepsDownEvenAfterAnAppenderHasFailed() throws IOException {
        long term = found();
        c.consensus.close();
        AtomicBoolean spoilt = new AtomicBoolean();
        b.handler = (call, to, payload) -> {
            if (call != Call.APPEND
                    || AppendEntriesRequestProto.parseFrom(payload).getEntriesCount() == 0) {
                return b.answer(call, payload);
            }
            AppendEntriesReplyProto.Builder reply = AppendEntriesReplyProto.newBuilder();
            return (spoilt.getAndSet(true)
                            ? reply.setResult(AppendResult.NOT_LEADER).setTerm(term + 1)
                            : reply)
                    .build()
                    .toByteString();
        };

        eventually(() -> !commit(a));

        assertThat(spoilt).isTrue();
    }

    @Test
    void aBusyLeaderGivesUpANodeThatDiesWhileJoining() throws IOException {
        found();
        FutureTask<Boolean> adding = addOneThatNeverAnswers();

        eventually(() -> commit(a) && adding.isDone());

        assertThatThrownBy(adding::get).hasMessageContaining("NOPROGRESS");
    }

    @Test
    void aLeaderThatLosesItsMajorityWhileANodeJoinsStepsDown() throws IOException {
        found();
        FutureTask<Boolean> adding = addOneThatNeverAnswers();

        b.consensus.close();
        c.consensus.close();

        assertThatThrownBy(adding::get).hasCauseInstanceOf(NotLeaderException.class);
    }

    @Test
    void largeStepsAreNotAllPutInOneBatch() throws IOException {
        long term = found();
        Tenure tenure = new Tenure(a.consensus, term);
        ThreadScheduler idle = new ThreadScheduler();
        idle.close();
        try (ReplicatedStore store = new ReplicatedStore(cluster, tenure, a.replica, idle)) {
            long first = store.append(new Changes().add(Change.put(1, new byte[1], new byte[5 << 20])));
            store.append(new Changes().add(Change.put(2, new byte[1], new byte[5 << 20])));
            long last = store.append(new Changes().remove(1));

            store.sync(first);
            assertThat(store.durableTicket()).isEqualTo(first);
            store.sync(last);
            assertThat(a.replica.store().keyAfter(0)).isEqualTo(2);
        }
    }

    @Test
    void aFounderThatCatchesUpAfterACopyNeverTakesItselfForTheOnlyMember() throws IOException {
        a.answer(Call.INSTALL, snapshot(5, 50, a, b, c));
        a.start(true);

        a.answer(Call.APPEND, firstEntryOfTerm(5));

        assertThat(a.consensus.members()).isNotEqualTo(List.of(a.member));
    }

    @Test
    void aDeposedLeadersSnapshotChangesNoMembers() throws IOException {
        a.answer(Call.INSTALL, snapshot(5, 50, a, b, c));

        a.answer(Call.INSTALL, snapshot(4, 40, a, b));

        assertThat(a.consensus.members()).containsExactly(a.member, b.member, c.member);
    }

    @Test
    void aNodeWhoseLogHasTheLeadersCheckpointTakesNoCopy() throws IOException {
        a.answer(Call.APPEND, firstEntryOfTerm(5));

        assertThat(a.answer(Call.BEGIN_COPY, TermIndex.valueOf(5, 2).toProto().toByteString())
                        .isEmpty())
                .isTrue();

        eventually(() -> !a.replica.isEmpty());
    }

    private Voter start(String name) throws IOException {
        Voter voter = new Voter(root, name, cluster);
        all.add(voter);
        voter.start(false);
        return voter;
    }

    /** Returns the term in which a leads b and c. */
    private long found() throws IOException {
        a.start(true);
        eventually(() -> a.consensus.termAsLeader() != Consensus.NO_TERM);
        a.consensus.setMembers(List.of(a.member, b.member, c.member));
        eventually(
                () -> b.consensus.members().size() == 3 && c.consensus.members().size() == 3);
        return a.consensus.termAsLeader();
    }

    private FutureTask<Boolean> addOneThatNeverAnswers() throws IOException {
        start("d").refuse(Call.values());
        FutureTask<Boolean> adding = new FutureTask<>(() -> {
            a.consensus.setMembers(all.stream().map(voter -> voter.member).toList());
            return true;
        });
        new Thread(adding).start();
        return adding;
    }

    private static boolean commit(Voter leader) throws IOException {
        long term = leader.consensus.termAsLeader();
        return term != Consensus.NO_TERM && leader.consensus.propose(onePut(term));
    }

    private static ByteString onePut(long term) throws IOException {
        return new Part(term, true, true, ChangeCodec.encode(List.of(Change.put(7, new byte[1])))).encode();
    }

    /** Returns b's append of an entry that is not yet committed. */
    private ByteString firstEntryOfTerm(long term) throws IOException {
        return AppendEntriesRequestProto.newBuilder()
                .setServerRequest(from(b))
                .setLeaderTerm(term)
                .setInitializing(true)
                .setPreviousLog(FOUNDATION.toProto())
                .addEntries(LogEntryProto.newBuilder()
                        .setTerm(term)
                        .setIndex(2)
                        .setStateMachineLogEntry(StateMachineLogEntryProto.newBuilder()
                                .setClientId(ClientId.randomId().toByteString())
                                .setLogData(onePut(term))))
                .build()
                .toByteString();
    }

    /** Returns b's snapshot, which names the members as of a later index. */
    private ByteString snapshot(long term, long index, Voter... members) {
        return InstallSnapshotRequestProto.newBuilder()
                .setServerRequest(from(b))
                .setLeaderTerm(term)
                .setSnapshotChunk(SnapshotChunkProto.newBuilder().setTermIndex(FOUNDATION.toProto()))
                .setLastRaftConfigurationLogEntryProto(LogEntryProto.newBuilder()
                        .setIndex(index)
                        .setConfigurationEntry(RaftConfigurationProto.newBuilder()
                                .addAllPeers(Stream.of(members)
                                        .map(voter -> voter.member.toPeer().getRaftPeerProto())
                                        .toList())))
                .build()
                .toByteString();
    }

    private RaftRpcRequestProto from(Voter caller) {
        return RaftRpcRequestProto.newBuilder()
                .setRequestorId(caller.member.peerId().toByteString())
                .setRaftGroupId(RaftGroupIdProto.newBuilder()
                        .setId(RaftGroupId.valueOf(cluster).toByteString()))
                .build();
    }

    private static void eventually(Callable<Boolean> condition) {
        await().dontCatchUncaughtExceptions().atMost(Duration.ofSeconds(30)).until(condition);
    }
}

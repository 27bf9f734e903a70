package io.ferrymq.replication.member;

import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.admin.NodeInfo.Role;
import io.ferrymq.replication.peer.Call;
import io.ferrymq.replication.peer.PeerCaller;
import io.ferrymq.replication.raft.Consensus;
import io.ferrymq.replication.raft.Member;
import io.ferrymq.replication.raft.RaftEvents;
import io.ferrymq.replication.replica.Replica;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * This node's place among the others. It begins with none, unless its directory has one, and gets one by founding a cluster
 * or by a leader's invitation. The monitor guards that step.
 */
public final class Membership implements Closeable {
    /** What a node has once it belongs to a cluster. */
    public record Seat(Consensus consensus, Roster roster) {}

    private final Member self;
    private final List<Peer> peers;
    private final Path folder;
    private final Replica replica;
    private final PeerCaller caller;
    private final RaftEvents events;
    private final Neighbours neighbours;
    private final Identity identity;
    private volatile @Nullable Seat seat;
    private boolean closed;

    /** The node itself is among the peers. */
    public Membership(Peer node, List<Peer> peers, Path folder, Replica replica, PeerCaller caller, RaftEvents events)
            throws IOException {
        this.peers = peers;
        this.folder = folder;
        this.replica = replica;
        this.caller = caller;
        this.events = events;
        identity = Identity.read(identityFile(), node.name(), replica.store().id());
        self = new Member(node.name(), identity.incarnation(), node.address());
        neighbours = new Neighbours(caller);
        if (identity.cluster() != null) {
            takeSeat(identity.cluster());
        }
    }

    public Optional<Seat> seat() {
        return Optional.ofNullable(seat);
    }

    /** Takes another node's call. */
    public ByteString answer(Call call, String member, ByteString payload) throws IOException {
        if (call == Call.INTRODUCE) {
            return introduce().encode();
        }
        if (!member.equals(self.id())) {
            throw new IOException("the node at this address is " + self.id() + ", and not " + member);
        }
        if (call == Call.INVITE) {
            join(UUID.fromString(payload.toStringUtf8()));
            return ByteString.EMPTY;
        }
        return seat().orElseThrow(() -> new IOException("this node has no cluster yet"))
                .consensus()
                .answer(call, payload);
    }

    /** Founds a cluster if that falls to this node, and returns what it otherwise waits for. It is called often. */
    public Optional<String> advance() throws IOException {
        List<Peer> known = members().stream().map(Roster::peerOf).toList();
        neighbours.watch(others(known.size() > 1 ? known : peers));
        if (seat == null) {
            Optional<String> obstacle = Founding.obstacle(introduce(), others(peers), neighbours);
            if (obstacle.isPresent()) {
                return obstacle;
            }
            // The store's id goes on identifying its data, for clients with prepared branches and for bridges.
            join(identity.store());
        }
        return known.size() > 1 ? Optional.empty() : Optional.of("the new nodes to catch up");
    }

    /** Adds the nodes that need no operator, which takes as long as their copy. It is called often. */
    public void tendRoster() {
        seat().ifPresent(taken -> taken.roster().tend(others(peers)));
    }

    public List<NodeInfo> nodes() {
        Census census = new Census(self, neighbours);
        return seat().filter(unused -> role() != Role.JOINING)
                .map(taken -> census.ofMembers(taken.consensus(), taken.roster(), role()))
                .orElseGet(() -> census.ofPeers(peers));
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        try (neighbours) {
            if (seat != null) {
                seat.consensus().close();
            }
        }
    }

    private Introduction introduce() {
        UUID cluster = seat().map(taken -> taken.consensus().cluster()).orElse(null);
        return new Introduction(
                self.name(),
                self.incarnation(),
                cluster,
                cluster == null && !replica.isEmpty(),
                peers.toString(),
                role());
    }

    private Role role() {
        List<Member> members = members();
        if (members.size() < 2
                || members.stream().noneMatch(member -> member.id().equals(self.id()))) {
            return Role.JOINING;
        }
        return seat().flatMap(taken -> taken.consensus().leader())
                .map(leader -> leader.id().equals(self.id()) ? Role.LEADER : Role.FOLLOWER)
                .orElse(Role.LEADERLESS);
    }

    private List<Member> members() {
        return seat().map(taken -> taken.consensus().members()).orElse(List.of());
    }

    private synchronized void join(UUID cluster) throws IOException {
        if (seat == null && !closed) {
            identity.join(cluster, identityFile());
            takeSeat(cluster);
            events.changed();
        }
    }

    private void takeSeat(UUID cluster) throws IOException {
        boolean founder = cluster.equals(identity.store());
        if (founder && replica.checkpoint().getIndex() < 0) {
            replica.found();
        }
        Consensus consensus = new Consensus(self, cluster, founder, folder, replica, caller, events);
        seat = new Seat(consensus, new Roster(self, consensus, neighbours, caller));
    }

    private List<Peer> others(List<Peer> all) {
        return all.stream().filter(peer -> !peer.name().equals(self.name())).toList();
    }

    private Path identityFile() {
        return folder.resolve(Cluster.IDENTITY);
    }
}

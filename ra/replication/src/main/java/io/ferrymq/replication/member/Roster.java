package io.ferrymq.replication.member;

import io.ferrymq.protocol.support.Text;
import io.ferrymq.replication.peer.Call;
import io.ferrymq.replication.peer.PeerCaller;
import io.ferrymq.replication.raft.Consensus;
import io.ferrymq.replication.raft.Member;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.jspecify.annotations.Nullable;

/** Changes the members, while this node leads. The lock lets one change be under way. */
public final class Roster {
    private static final Logger LOG = System.getLogger(Roster.class.getName());

    /** Outlasts a slow sync, which would make a sound node look silent. */
    private static final long SUCCESSOR_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Member self;
    private final Consensus consensus;
    private final Neighbours neighbours;
    private final PeerCaller caller;
    private final Lock changing = new ReentrantLock();
    private String lastProblem = "";

    public Roster(Member self, Consensus consensus, Neighbours neighbours, PeerCaller caller) {
        this.self = self;
        this.consensus = consensus;
        this.neighbours = neighbours;
        this.caller = caller;
    }

    public static Peer peerOf(Member member) {
        return new Peer(member.name(), member.address());
    }

    /** Does what needs no operator: a founder adds its peers, and a node with a new disk takes its own place. */
    public void tend(List<Peer> foundersPeers) {
        if (consensus.termAsLeader() == Consensus.NO_TERM || !changing.tryLock()) {
            return;
        }
        try {
            List<Member> members = new ArrayList<>(consensus.members());
            List<Peer> joining = members.size() == 1
                    ? foundersPeers
                    : members.stream()
                            .filter(this::hasNewDisk)
                            .map(Roster::peerOf)
                            .toList();
            if (!joining.isEmpty()) {
                members.removeIf(member -> joining.contains(peerOf(member)));
                admit(joining, members);
            }
            lastProblem = "";
        } catch (IOException e) {
            String problem = String.valueOf(e.getMessage());
            LOG.log(problem.equals(lastProblem) ? Level.DEBUG : Level.WARNING, () -> problem + " Ferry tries again.");
            lastProblem = problem;
        } finally {
            changing.unlock();
        }
    }

    /** Removes a node, adds one, or both at once. It returns once a new one has caught up and is a member. */
    public void change(@Nullable String leaving, @Nullable Peer joining) throws IOException {
        if (!changing.tryLock()) {
            throw new IOException("Another change of the nodes is under way. Try again when it has ended.");
        }
        try {
            List<Member> staying = new ArrayList<>(consensus.members());
            if (leaving != null) {
                staying.remove(follower(leaving, "Hand over the lead before you remove it."));
            }
            List<Peer> newcomers = joining == null ? List.of() : List.of(joining);
            checkFit(staying, newcomers);
            admit(newcomers, staying);
        } finally {
            changing.unlock();
        }
    }

    /** Returns the follower of this name, or without a name the one that has come furthest, if it can take the lead. */
    public Member successor(@Nullable String name) throws IOException {
        Member successor = name != null
                ? follower(name, "Name another node, or none.")
                : others(consensus.members()).stream()
                        .max(Comparator.comparingLong(consensus::progressOf))
                        .orElseThrow(() -> new IOException("The cluster has no other node."));
        long start = System.nanoTime();
        while (consensus.progressOf(successor) < 0) {
            if (System.nanoTime() - start > SUCCESSOR_PATIENCE_NANOS) {
                throw new IOException("Node " + successor.name() + " does not answer, so it cannot take the lead.");
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        return successor;
    }

    private boolean hasNewDisk(Member member) {
        Introduction now = neighbours.lastSightingOf(peerOf(member)).introduction();
        return now != null && !now.incarnation().equals(member.incarnation()) && objectionTo(now) == null;
    }

    private Member follower(String name, String adviceIfLeader) throws IOException {
        if (name.equals(self.name())) {
            throw new IOException("Node " + name + " is the leader. " + adviceIfLeader);
        }
        return consensus.members().stream()
                .filter(member -> member.name().equals(name))
                .findAny()
                .orElseThrow(() -> new IOException("The cluster has no node " + Text.quote(name) + "."));
    }

    private void checkFit(List<Member> staying, List<Peer> newcomers) throws IOException {
        int size = staying.size() + newcomers.size();
        if (size < Peer.FEWEST || size > Peer.MOST) {
            throw new IOException("A cluster has " + Peer.FEWEST + " to " + Peer.MOST + " nodes, and this would leave "
                    + size + ". Replace the node instead.");
        }
        for (Peer peer : newcomers) {
            for (Member member : staying) {
                if (member.name().equals(peer.name()) || member.address().equals(peer.address())) {
                    throw new IOException("The cluster has the node " + peerOf(member) + " already.");
                }
            }
        }
        long silent = others(staying).stream()
                .filter(member -> consensus.progressOf(member) < 0)
                .count();
        if (2 * (size - silent) <= size) {
            throw new IOException(
                    "That would leave no majority of nodes that answer. Deal with the silent ones first.");
        }
    }

    private void admit(List<Peer> newcomers, List<Member> staying) throws IOException {
        List<Member> members = new ArrayList<>(staying);
        for (Peer peer : newcomers) {
            members.add(invite(peer));
        }
        try {
            consensus.setMembers(members);
        } catch (IOException e) {
            throw new IOException("The nodes may not have changed (" + e.getMessage() + ").", e);
        }
        LOG.log(
                Level.INFO,
                () -> "The cluster's nodes are now "
                        + consensus.members().stream().map(Roster::peerOf).toList() + ".");
    }

    private Member invite(Peer peer) throws IOException {
        try {
            Introduction newcomer = neighbours.ask(peer);
            String objection = objectionTo(newcomer);
            if (objection != null) {
                throw new IOException(objection);
            }
            Member member = new Member(peer.name(), newcomer.incarnation(), peer.address());
            if (consensus.members().stream().anyMatch(old -> old.id().equals(member.id()))) {
                throw new IOException("it is a member already; at a new address, it needs an empty data directory");
            }
            caller.call(
                    peer.address(),
                    member.id(),
                    Call.INVITE,
                    ByteString.copyFromUtf8(consensus.cluster().toString()));
            return member;
        } catch (IOException e) {
            throw new IOException("Cannot add the node " + peer + " (" + e.getMessage() + ").", e);
        }
    }

    /** Returns why the node must not be made a member, or null. */
    @Nullable
    String objectionTo(Introduction node) {
        if (node.cluster() != null && !node.cluster().equals(consensus.cluster())) {
            return "it belongs to another cluster";
        }
        return node.hasOwnData() ? "its directory holds a single broker's data, which joining would overwrite" : null;
    }

    private List<Member> others(List<Member> members) {
        return members.stream().filter(member -> !member.id().equals(self.id())).toList();
    }
}

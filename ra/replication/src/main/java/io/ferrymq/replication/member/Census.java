package io.ferrymq.replication.member;

import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.admin.NodeInfo.Role;
import io.ferrymq.replication.raft.Consensus;
import io.ferrymq.replication.raft.Member;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Describes the nodes for operators, from what Ratis knows and what each says of itself. */
public record Census(Member self, Neighbours neighbours) {

    /** Is for a node that knows no members yet. */
    public List<NodeInfo> ofPeers(List<Peer> peers) {
        List<NodeInfo> nodes = new ArrayList<>();
        for (Peer peer : peers) {
            Neighbours.Sighting seen = neighbours.lastSightingOf(peer);
            nodes.add(
                    describe(peer, 0, isSelf(peer) ? Role.JOINING : roleIn(seen), isSelf(peer) ? "" : seen.problem()));
        }
        return nodes;
    }

    public List<NodeInfo> ofMembers(Consensus consensus, Roster roster, Role ownRole) {
        List<Member> members = consensus.members();
        Map<Peer, NodeInfo> nodes = new HashMap<>();
        consensus.lags().forEach((member, lag) -> {
            Peer peer = Roster.peerOf(member);
            if (!members.contains(member)) {
                // It stands for the member whose place it is taking.
                nodes.put(peer, describe(peer, lag, Role.JOINING, ""));
            } else if (member.id().equals(self.id())) {
                nodes.putIfAbsent(peer, describe(peer, lag, ownRole, ""));
            } else {
                NodeInfo other = describeOther(member, lag, roster);
                nodes.putIfAbsent(
                        peer,
                        ownRole == Role.LEADER ? asSeenByTheLeader(other, consensus.progressOf(member) >= 0) : other);
            }
        });
        return nodes.values().stream()
                .sorted(Comparator.comparing(NodeInfo::name))
                .toList();
    }

    /** What a node last said of itself may be seconds old, while the leader knows whether it confirms entries now. */
    private static NodeInfo asSeenByTheLeader(NodeInfo node, boolean confirms) {
        if (confirms && node.role() != Role.JOINING) {
            return new NodeInfo(node.name(), node.address(), Role.FOLLOWER, node.lag(), false, "");
        }
        return node.isWell()
                ? new NodeInfo(
                        node.name(),
                        node.address(),
                        Role.UNREACHABLE,
                        node.lag(),
                        false,
                        "it confirms no entries just now")
                : node;
    }

    private NodeInfo describeOther(Member member, long lag, Roster roster) {
        Peer peer = Roster.peerOf(member);
        Neighbours.Sighting seen = neighbours.lastSightingOf(peer);
        Introduction now = seen.introduction();
        if (now == null || now.incarnation().equals(member.incarnation())) {
            return describe(peer, lag, roleIn(seen), seen.problem());
        }
        String objection = roster.objectionTo(now);
        return describe(peer, lag, Role.JOINING, objection == null ? "" : objection);
    }

    private NodeInfo describe(Peer peer, long lag, Role role, String problem) {
        return new NodeInfo(peer.name(), peer.address().toString(), role, lag, isSelf(peer), problem);
    }

    private boolean isSelf(Peer peer) {
        return peer.name().equals(self.name());
    }

    private static Role roleIn(Neighbours.Sighting seen) {
        return seen.introduction() == null
                ? Role.UNREACHABLE
                : seen.introduction().role();
    }
}

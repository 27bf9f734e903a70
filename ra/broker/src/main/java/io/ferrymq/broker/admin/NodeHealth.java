package io.ferrymq.broker.admin;

import io.ferrymq.protocol.admin.Health;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.admin.NodeInfo.Role;
import java.util.List;
import java.util.Locale;

/** Says how a cluster stands, from one node's list of all. It names no address, since callers need not have logged in. */
public final class NodeHealth {
    private NodeHealth() {}

    /** Is for a node that runs no broker. */
    public static Health ofStandby(List<NodeInfo> nodes) {
        if (!selfIn(nodes).isWell()) {
            return new Health(Health.Verdict.FAILING, List.of("The " + whyNoBroker(nodes) + ". See the nodes' logs."));
        }
        List<String> findings = findingsAbout(nodes);
        return new Health(findings.isEmpty() ? Health.Verdict.OK : Health.Verdict.WARNING, findings);
    }

    /** Returns a clause that tells a client why this node turns it away. */
    public static String whyNoBroker(List<NodeInfo> nodes) {
        NodeInfo self = selfIn(nodes);
        long reached = nodes.stream()
                .filter(node -> node.role() != Role.UNREACHABLE && node.role() != Role.JOINING)
                .count();
        String state = switch (self.role()) {
            case LEADER -> "is taking or leaving the lead";
            case FOLLOWER ->
                nodes.stream()
                        .filter(node -> node.role() == Role.LEADER)
                        .map(leader -> "follows node " + leader.name())
                        .findAny()
                        .orElse("follows another node");
            case JOINING -> "has not joined its cluster yet";
            default ->
                "has no leader; it reaches " + reached + " of the " + nodes.size() + " nodes, and it takes a majority";
        };
        return "node " + self.name() + " " + state;
    }

    static List<String> findingsAbout(List<NodeInfo> nodes) {
        return nodes.stream()
                .filter(node -> !node.isWell())
                .map(node -> "Node " + node.name() + " is " + node.role().name().toLowerCase(Locale.ROOT)
                        + ", so the cluster bears one failure fewer. If that lasts, see its log, or replace it.")
                .toList();
    }

    private static NodeInfo selfIn(List<NodeInfo> nodes) {
        return nodes.stream().filter(NodeInfo::self).findAny().orElseThrow();
    }
}

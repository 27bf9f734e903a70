package io.ferrymq.server.metrics;

import static io.ferrymq.server.metrics.Families.oneIf;

import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.admin.NodeInfo.Role;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The metrics of a cluster's nodes, as one of them sees them. */
final class NodeMetrics {
    private NodeMetrics() {}

    static void write(List<NodeInfo> nodes, OutputStream out) throws IOException {
        Families<NodeInfo> metrics = new Families<>("ferry_node_", nodes, node -> Labels.of("node", node.name()), out);
        metrics.gauge("leader", "1 if it leads.", node -> oneIf(node.role() == Role.LEADER));
        metrics.gauge("well", "1 if it leads or follows, and so does its share.", node -> oneIf(node.isWell()));
        metrics.gauge("lag_entries", "Committed entries of the Raft log that it is not known to have.", NodeInfo::lag);
    }
}

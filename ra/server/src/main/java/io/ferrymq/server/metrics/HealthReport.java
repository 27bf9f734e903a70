package io.ferrymq.server.metrics;

import io.ferrymq.protocol.admin.Health;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.server.http.Response;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.List;

/** The answer of {@code /health}, which anyone may ask for, and which so has no addresses. */
record HealthReport(Health.Verdict verdict, List<String> findings, List<Node> nodes) {
    record Node(String name, NodeInfo.Role role, long lag, boolean self) {}

    static Response of(Health health, List<NodeInfo> nodes) {
        List<Node> listed = nodes.stream()
                .map(node -> new Node(node.name(), node.role(), node.lag(), node.self()))
                .toList();
        return Response.json(nodes.isEmpty() ? health : new HealthReport(health.verdict(), health.findings(), listed))
                .withStatus(
                        health.verdict() == Health.Verdict.FAILING
                                ? HttpResponseStatus.SERVICE_UNAVAILABLE
                                : HttpResponseStatus.OK);
    }
}

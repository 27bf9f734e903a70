package io.ferrymq.server.metrics;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.broker.admin.NodeHealth;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.server.http.Request;
import io.ferrymq.server.http.Response;
import io.ferrymq.server.http.Route;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.util.List;

/** Serves {@code /metrics} and {@code /health} for a node that runs no broker, and refuses all else with the reason. */
public record StandbyMonitoring(Cluster cluster) {

    public List<Route> routes() {
        return List.of(
                Route.get("/metrics", this::metrics),
                Route.getByAnyone("/health"::equals, this::health),
                refusing("GET"),
                refusing("POST"));
    }

    private Response metrics(Request request) throws BrokerException {
        request.permissions().check(Right.OBSERVE, Permissions.WHOLE_BROKER);
        List<NodeInfo> nodes = cluster.nodes();
        return Response.written(PrometheusTextFormatWriter.CONTENT_TYPE, out -> NodeMetrics.write(nodes, out));
    }

    private Response health(Request request) {
        List<NodeInfo> nodes = cluster.nodes();
        return HealthReport.of(NodeHealth.ofStandby(nodes), nodes);
    }

    private Route refusing(String method) {
        return new Route(method, path -> true, false, Integer.MAX_VALUE, (head, workers) -> {
            throw new BrokerException(
                    BrokerException.Reason.UNAVAILABLE,
                    "Ask the leader: " + NodeHealth.whyNoBroker(cluster.nodes()) + ".");
        });
    }
}

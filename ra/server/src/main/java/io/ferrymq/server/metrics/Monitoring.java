package io.ferrymq.server.metrics;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.admin.BrokerAdministration;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BeanInfo;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.server.http.Request;
import io.ferrymq.server.http.Response;
import io.ferrymq.server.http.Route;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.util.List;

/** Serves {@code /metrics} and {@code /health}. It keeps nothing, and costs nothing between requests. */
public final class Monitoring {
    private static final Setting<Boolean> WITH_BACKLOGS = Setting.flag("backlogs", true);

    private final Broker broker;

    public Monitoring(Broker broker) {
        this.broker = broker;
    }

    public List<Route> routes() {
        return List.of(
                Route.get("/metrics", this::metrics),
                Route.getByAnyone("/health"::equals, this::health),
                // A node that does not lead refuses this, which is how a load balancer finds the one that does.
                Route.getByAnyone("/leader"::equals, request -> Response.json(true)));
    }

    /** Takes one scrape at a time, since each holds the figures of every backlog. */
    private synchronized Response metrics(Request request) throws BrokerException {
        BrokerAdministration administration = administrationFor(request);
        BrokerMetrics whole = BrokerMetrics.read(administration);
        List<NodeInfo> nodes = administration.nodes();
        List<BeanInfo> beans = administration.beans();
        List<RouteInfo> routes = administration.bridges();
        List<BacklogInfo> backlogs = request.parameter(WITH_BACKLOGS) ? administration.allBacklogs() : List.of();
        return Response.written(PrometheusTextFormatWriter.CONTENT_TYPE, out -> {
            whole.write(out);
            NodeMetrics.write(nodes, out);
            BeanMetrics.write(beans, out);
            RouteMetrics.write(routes, out);
            BacklogMetrics.write(backlogs, out);
        });
    }

    private Response health(Request request) throws BrokerException {
        return HealthReport.of(
                administrationFor(request).health(), broker.cluster().nodes());
    }

    private BrokerAdministration administrationFor(Request request) {
        return broker.administer(request.permissions(), request.address().getHostAddress());
    }
}

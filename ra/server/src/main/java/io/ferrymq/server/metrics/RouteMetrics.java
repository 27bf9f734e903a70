package io.ferrymq.server.metrics;

import static io.ferrymq.server.metrics.Families.oneIf;
import static io.ferrymq.server.metrics.Families.seconds;
import static java.util.Objects.requireNonNull;

import io.ferrymq.protocol.admin.RouteInfo;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The metrics of each route of a bridge. */
final class RouteMetrics {
    private static final String PREFIX = "ferry_bridge_";

    private RouteMetrics() {}

    static void write(List<RouteInfo> routes, OutputStream out) throws IOException {
        Families<RouteInfo> metrics = new Families<>(PREFIX, routes, RouteMetrics::labelsOf, out);
        metrics.gauge(
                "up",
                "1 if the route is connected, and its target takes messages.",
                route -> oneIf(route.state() == RouteInfo.State.UP));
        metrics.gauge("state_change_time_seconds", "When it last went up or down.", route -> seconds(route.since()));
        metrics.counter("forwarded", "Messages that are safe at the target.", RouteInfo::forwarded);
        List<RouteInfo> pushes =
                routes.stream().filter(route -> route.backlog() != null).toList();
        new Families<>(PREFIX, pushes, RouteMetrics::labelsOf, out)
                .gauge("waiting_messages", "The depth of the queue or subscription that a push takes from.", route ->
                        (double) requireNonNull(route.backlog()).depth());
    }

    private static Labels labelsOf(RouteInfo route) {
        return Labels.of(
                "bridge", route.bridge(),
                "direction", route.direction(),
                "kind", route.source().isTopic() ? "topic" : "queue",
                "name", route.source().name());
    }
}

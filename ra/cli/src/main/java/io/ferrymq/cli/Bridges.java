package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.link.BrokerException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** Lists the routes of the bridges. */
@Command(
        name = "bridges",
        description = {
            "Lists what each bridge forwards, with its state and backlog, and why any route is down.",
            "A pull's messages wait at the far end, and are not counted here."
        },
        footer = {"  ferry bridges", "  ferry bridges --json"})
final class Bridges extends AdminCommand {
    @Override
    void run(Administration broker) throws BrokerException {
        Table<RouteInfo> table = new Table<RouteInfo>()
                .text("BRIDGE", RouteInfo::bridge)
                .text("FAR-END", RouteInfo::farEnd)
                .text("ROUTE", Bridges::routeOf)
                .text("STATE", Bridges::stateOf)
                .text("SINCE", route -> Units.moment(route.since()))
                .number("WAITING", Bridges::waitingFor)
                .number("FORWARDED", RouteInfo::forwarded);
        List<RouteInfo> routes = broker.bridges();
        format.print(routes, table, none("bridges", ""));
        // An error is too long for a cell, and the routes of a bridge mostly share one.
        routes.stream()
                .filter(route -> route.state() == RouteInfo.State.DOWN)
                .map(route -> route.bridge() + ": " + route.lastError())
                .distinct()
                .forEach(format::hint);
    }

    private static String routeOf(RouteInfo route) {
        return route.direction()
                + (route.source().isTopic() ? " topic:" : " queue:")
                + route.source().name()
                + (route.source().equals(route.target())
                        ? ""
                        : " -> " + route.target().name())
                + (route.selector().isEmpty() ? "" : " where " + Table.shortened(route.selector()));
    }

    private static String stateOf(RouteInfo route) {
        BacklogInfo backlog = route.backlog();
        return Units.word(route.state()) + (backlog != null && backlog.paused() ? ",paused" : "");
    }

    private static @Nullable Long waitingFor(RouteInfo route) {
        BacklogInfo backlog = route.backlog();
        return backlog == null ? null : backlog.depth();
    }
}

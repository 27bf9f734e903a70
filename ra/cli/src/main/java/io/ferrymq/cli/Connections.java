package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.ConnectionInfo;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Lists the connections. */
@Command(name = "connections", description = "Lists who is connected.", footer = "  ferry connections shop")
final class Connections extends AdminCommand {
    @Parameters(
            paramLabel = "TEXT",
            arity = "0..1",
            description = "Only those with this in their user, address or client ID.")
    private String text = "";

    @Override
    void run(Administration broker) throws BrokerException {
        Table<ConnectionInfo> table = new Table<ConnectionInfo>()
                .number("ID", ConnectionInfo::id)
                .text("USER", ConnectionInfo::user)
                .text("ADDRESS", ConnectionInfo::address)
                .text("CLIENT-ID", ConnectionInfo::clientId)
                .text("SINCE", connection -> Units.moment(connection.connectedAt()))
                .number("CONSUMERS", ConnectionInfo::consumers)
                .number("IN-FLIGHT", ConnectionInfo::inFlight);
        format.print(all(broker::connections, text, ConnectionInfo::id), table, none("connections", text));
    }
}

package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;

/** Lists the queues. */
@Command(
        name = "queues",
        description = "Lists the queues, with their depths, rates and consumers.",
        footer = {"  ferry queues", "  ferry queues --sort depth --limit 10", "  ferry queues orders --json"})
final class Queues extends BacklogList {
    @Override
    void run(Administration broker) throws BrokerException {
        list(
                broker,
                BacklogQuery.Scope.QUEUES,
                "",
                new Table<BacklogInfo>().text("QUEUE", queue -> queue.id().name()));
    }
}

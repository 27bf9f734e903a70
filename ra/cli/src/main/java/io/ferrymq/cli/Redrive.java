package io.ferrymq.cli;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Sends dead letters back. */
@Command(
        name = "redrive",
        description = {
            "Sends dead letters back to where they came from, each atomically.",
            "A subscription's go to that subscription alone. Their attempts start again."
        },
        footer = {"  ferry redrive DLQ.orders", "  ferry redrive DLQ.orders --exception java.sql.SQLException --yes"})
@SuppressWarnings("NullAway.Init")
final class Redrive extends JobCommand {
    @Parameters(paramLabel = "QUEUE", description = "The dead-letter queue; 'DLQ.' may be left out.")
    private String name;

    @Override
    void run(Administration broker) throws BrokerException {
        run(broker, Target.findDeadLetterQueue(broker, name), Job::redrive, new Wording("send back", "Sent back", ""));
    }
}

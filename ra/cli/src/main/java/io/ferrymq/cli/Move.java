package io.ferrymq.cli;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Moves messages to a queue. */
@Command(
        name = "move",
        description = "Moves messages to the end of another queue, each atomically.",
        footer = {"  ferry move orders --to parked --limit 1", "  ferry move audit --subscription --to parked"})
@SuppressWarnings("NullAway.Init")
final class Move extends JobCommand {
    @Mixin
    private Target target;

    @Option(
            names = "--to",
            paramLabel = "QUEUE",
            required = true,
            converter = Converters.Name.class,
            description = "The queue that gets them.")
    private String queue;

    @Override
    void run(Administration broker) throws BrokerException {
        Wording words = new Wording("move", "Moved", " to the " + BacklogId.queue(queue));
        run(broker, target.find(broker), selection -> Job.move(selection, queue), words);
    }
}

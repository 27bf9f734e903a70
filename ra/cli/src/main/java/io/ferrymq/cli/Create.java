package io.ferrymq.cli;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Makes a destination that stays. */
@Command(
        name = "create",
        description = "Makes a queue or topic that stays even while it is unused.",
        footer = {"  ferry create orders", "  ferry create prices.IBM --topic"})
@SuppressWarnings("NullAway.Init")
final class Create extends AdminCommand {
    @Parameters(
            paramLabel = "NAME",
            converter = Converters.Name.class,
            description = "The queue, or with --topic the topic.")
    private String name;

    @Option(names = "--topic", description = "Make a topic.")
    private boolean topic;

    @Override
    void run(Administration broker) throws BrokerException {
        Address destination = topic ? Address.topic(name) : Address.queue(name);
        boolean made = broker.create(destination);
        format.print(
                new Changed(made),
                made ? "Created the " + destination + "." : "The " + destination + " was already there.");
    }
}

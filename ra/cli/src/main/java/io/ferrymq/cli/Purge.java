package io.ferrymq.cli;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.Job;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Throws messages away. */
@Command(
        name = "purge",
        description = "Throws away the messages in a queue or subscription, or some of them.",
        footer = {"  ferry purge orders", "  ferry purge orders --selector \"region = 'test'\" --yes"})
@SuppressWarnings("NullAway.Init")
final class Purge extends JobCommand {
    @Mixin
    private Target target;

    @Override
    void run(Administration broker) throws BrokerException {
        run(broker, target.find(broker), Job::purge, new Wording("purge", "Purged", ""));
    }
}

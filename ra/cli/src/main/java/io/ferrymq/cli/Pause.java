package io.ferrymq.cli;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Stops delivery. */
@Command(
        name = "pause",
        description = {
            "Stops delivery from a queue or subscription.",
            "It stays paused across restarts. Sending goes on, and consumers finish what they have."
        },
        footer = "  ferry pause orders")
@SuppressWarnings("NullAway.Init")
final class Pause extends AdminCommand {
    @Mixin
    private Target target;

    @Override
    void run(Administration broker) throws BrokerException {
        BacklogId id = target.find(broker).id();
        boolean changed = broker.pause(id);
        format.print(new Changed(changed), changed ? "Paused the " + id + "." : "The " + id + " was already paused.");
    }
}

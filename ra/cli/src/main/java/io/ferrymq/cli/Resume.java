package io.ferrymq.cli;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Lets delivery go on. */
@Command(
        name = "resume",
        description = "Lets a paused queue or subscription deliver again.",
        footer = "  ferry resume orders")
@SuppressWarnings("NullAway.Init")
final class Resume extends AdminCommand {
    @Mixin
    private Target target;

    @Override
    void run(Administration broker) throws BrokerException {
        BacklogId id = target.find(broker).id();
        boolean changed = broker.resume(id);
        format.print(new Changed(changed), changed ? "Resumed the " + id + "." : "The " + id + " was not paused.");
    }
}

package io.ferrymq.cli;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Deletes a destination or a durable subscription. */
@Command(
        name = "delete",
        description = {
            "Deletes a queue or durable subscription with its messages, or a topic.",
            "It is refused while there are consumers, messages in a transaction, or subscriptions to the topic."
        },
        footer = {"  ferry delete orders", "  ferry delete audit --subscription --yes"})
@SuppressWarnings("NullAway.Init")
final class Delete extends AdminCommand {
    @Mixin
    private Target target;

    @Option(names = "--topic", description = "NAME is a topic that was created.")
    private boolean topic;

    @Mixin
    private Consent consent;

    @Override
    void checkOptions() {
        if (topic && target.isSubscription()) {
            throw CommandFailure.mistake(
                    "NAME is either a topic or a subscription. Leave --topic out for a subscription.");
        }
    }

    @Override
    void run(Administration broker) throws BrokerException {
        String deleted = topic ? deleteTopic(broker) : deleteBacklog(broker);
        format.print(new Changed(true), "Deleted the " + deleted + ".");
    }

    private String deleteBacklog(Administration broker) throws BrokerException {
        BacklogInfo backlog = target.find(broker);
        consent.require("delete the " + backlog.id() + " and its " + Units.messages(backlog.depth()));
        broker.delete(backlog.id());
        return backlog.id().toString();
    }

    private String deleteTopic(Administration broker) throws BrokerException {
        String description = "topic " + Text.quote(target.name());
        consent.require("delete the " + description);
        try {
            broker.deleteTopic(target.name());
            return description;
        } catch (BrokerException e) {
            if (e.reason() == BrokerException.Reason.INVALID_DESTINATION) {
                throw new CommandFailure(Exit.NOT_FOUND, String.valueOf(e.getMessage()));
            }
            throw e;
        }
    }
}

package io.ferrymq.cli;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.PolicyLine;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Shows one queue or subscription. */
@Command(
        name = "show",
        description = "Shows one queue or subscription in detail.",
        footer = {"  ferry show orders", "  ferry show audit --subscription"})
@SuppressWarnings("NullAway.Init")
final class Show extends AdminCommand {
    @Mixin
    private Target target;

    @Override
    void run(Administration broker) throws BrokerException {
        BacklogInfo backlog = target.find(broker);
        Facts facts = new Facts()
                .add("Name", backlog.id())
                .add("Topic", backlog.source().isTopic() ? backlog.source().name() : null)
                .add("Selector", backlog.selector())
                .add("State", BacklogList.state(backlog))
                .add("Consumers", backlog.consumers())
                .addMessages(backlog.depth(), backlog.inFlight(), backlog.delayed(), backlog.bytes())
                .add("Oldest", BacklogList.oldest(backlog))
                .addTraffic(backlog.traffic());
        if (!backlog.deadLetterQueue().isEmpty()) {
            facts.add("Dead letters", backlog.deadLetters() + " in " + backlog.deadLetterQueue());
        }
        for (PolicyLine line : broker.policyOf(backlog.source())) {
            facts.add("Policy", line.setting() + " = " + line.value());
        }
        format.print(backlog, facts);
    }
}

package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.PolicyLine;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.message.Address;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists the policies, or has the broker read them again. */
@Command(
        name = "policies",
        description = {
            "Lists the policies, or reloads them from the broker's file.",
            "With NAME, it lists only the line that wins for each setting there."
        },
        footer = {"  ferry policies", "  ferry policies prices.IBM --topic", "  ferry policies --reload"})
final class Policies extends AdminCommand {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "A queue, which need not exist.")
    private @Nullable String name;

    @Option(names = "--topic", description = "NAME is the topic or pattern of a subscription.")
    private boolean topic;

    @Option(names = "--reload", description = "First read the file again. If it has a mistake, nothing changes.")
    private boolean reload;

    @Override
    void checkOptions() {
        if (topic && name == null) {
            throw CommandFailure.mistake("--topic needs a NAME.");
        }
    }

    @Override
    void run(Administration broker) throws BrokerException {
        if (reload) {
            format.hint("Reloaded " + Units.count(broker.reloadPolicies().size(), "line") + ".");
        }
        Table<PolicyLine> table = new Table<PolicyLine>()
                .text("KIND", PolicyLine::kind)
                .text("PATTERN", PolicyLine::pattern)
                .text("SETTING", PolicyLine::setting)
                .text("VALUE", PolicyLine::value);
        if (name == null) {
            format.print(broker.policies(), table, "There are no policies.");
        } else {
            Address destination = topic ? Address.topic(name) : Address.queue(name);
            format.print(broker.policyOf(destination), table, "No policy holds for the " + destination + ".");
        }
    }
}

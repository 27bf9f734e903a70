package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.TopicInfo;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Lists the topics. */
@Command(
        name = "topics",
        description = "Lists the topics that were created or have subscriptions.",
        footer = "  ferry topics prices")
final class Topics extends AdminCommand {
    @Parameters(paramLabel = "TEXT", arity = "0..1", description = "Only those with this in their names.")
    private String text = "";

    @Override
    void run(Administration broker) throws BrokerException {
        Table<TopicInfo> table = new Table<TopicInfo>()
                .text("TOPIC", TopicInfo::name)
                .number("SUBSCRIPTIONS", TopicInfo::subscriptions)
                .number("CONSUMERS", TopicInfo::consumers)
                .number("DEPTH", TopicInfo::depth);
        format.print(all(broker::topics, text, TopicInfo::name), table, none("topics", text));
    }
}

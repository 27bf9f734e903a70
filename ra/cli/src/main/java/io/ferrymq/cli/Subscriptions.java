package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Lists the subscriptions. */
@Command(
        name = "subscriptions",
        description = "Lists the topics' subscriptions, with their depths, rates and consumers.",
        footer = {"  ferry subscriptions", "  ferry subscriptions --topic 'prices.#' --sort oldest"})
final class Subscriptions extends BacklogList {
    @Option(names = "--topic", paramLabel = "TOPIC", description = "Only those to exactly this topic or pattern.")
    private String topic = "";

    @Override
    void run(Administration broker) throws BrokerException {
        Table<BacklogInfo> naming = new Table<BacklogInfo>()
                .text("SUBSCRIPTION", subscription -> subscription.id().name())
                .text("CLIENT-ID", subscription -> subscription.id().clientId())
                .text(
                        "KIND",
                        subscription -> Units.word(subscription.id().kind()).replace("-subscription", ""))
                .text("TOPIC", subscription -> subscription.source().name());
        list(broker, BacklogQuery.Scope.SUBSCRIPTIONS, topic, naming);
    }
}

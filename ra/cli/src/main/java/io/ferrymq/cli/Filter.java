package io.ferrymq.cli;

import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.Selection;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that choose among a backlog's messages, all of which a message must meet. Filled in by the parser. */
final class Filter {
    @Option(
            names = "--selector",
            paramLabel = "SELECTOR",
            converter = Converters.Condition.class,
            description = "Only the messages that this selects.")
    private String selector = "";

    @Option(
            names = "--exception",
            paramLabel = "CLASS",
            converter = Converters.Condition.class,
            description = "Only the dead letters that 'ferry dead-letters' lists under this.")
    private String exception = "";

    @Option(
            names = "--id",
            paramLabel = "ID",
            converter = Converters.Condition.class,
            description = "Only the message with this JMSMessageID. May be repeated.")
    private String[] ids = {};

    Selection of(BacklogId backlog) {
        return new Selection(backlog, selector, ids(), exception);
    }

    List<String> ids() {
        return Arrays.stream(ids)
                .map(id -> id.startsWith("ID:") ? id : "ID:" + id)
                .distinct()
                .toList();
    }

    boolean namesAnException() {
        return !exception.isEmpty();
    }

    boolean selectsAll() {
        return selector.isEmpty() && exception.isEmpty() && ids.length == 0;
    }
}

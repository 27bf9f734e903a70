package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Progress;
import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.admin.FailureGroup;
import io.ferrymq.protocol.admin.FailurePage;
import io.ferrymq.protocol.admin.Selection;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Page.Bookmark;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Lists the dead-letter queues, or groups one's letters by exception. */
@Command(
        name = "dead-letters",
        description = "Lists the dead-letter queues, or groups one's messages by exception.",
        footer = {"  ferry dead-letters", "  ferry dead-letters DLQ.orders"})
final class DeadLetterGroups extends AdminCommand {
    @Parameters(paramLabel = "QUEUE", arity = "0..1", description = "A dead-letter queue; 'DLQ.' may be left out.")
    private @Nullable String name;

    @Override
    void run(Administration broker) throws BrokerException {
        if (name == null) {
            listQueues(broker);
        } else {
            listGroups(broker, Target.findDeadLetterQueue(broker, name));
        }
    }

    private void listQueues(Administration broker) throws BrokerException {
        BacklogQuery query =
                new BacklogQuery(BacklogQuery.Scope.DEAD_LETTER_QUEUES, "", BacklogQuery.Order.NAME, Window.FIRST);
        Table<BacklogInfo> table = new Table<BacklogInfo>()
                .text("QUEUE", queue -> queue.id().name())
                .number("DEPTH", BacklogInfo::depth)
                .number("OLDEST", BacklogList::oldest);
        format.print(
                all(window -> broker.backlogs(query.with(window)), "", BacklogInfo::id),
                table,
                none("dead letters", ""));
    }

    private void listGroups(Administration broker, BacklogInfo queue) throws BrokerException {
        List<FailureGroup> groups = List.of();
        try (Progress progress = new Progress(terminal())) {
            long examined = 0;
            for (Bookmark next = Bookmark.FRONT; next != null; ) {
                FailurePage page = broker.failuresAfter(Selection.of(queue.id()), next);
                groups = FailureGroup.merge(groups, page.groups());
                next = page.next();
                examined += page.examined();
                progress.report("Read", examined, queue.depth());
            }
        }
        Table<FailureGroup> table = new Table<FailureGroup>()
                .number("COUNT", FailureGroup::count)
                .text("EXCEPTION", FailureGroup::exception)
                .text("LAST-SENT", group -> Units.moment(group.lastSentAt()))
                .text("EXAMPLE", FailureGroup::exampleId)
                .text("ITS-FAILURE", group -> Table.shortened(group.exampleFailure()));
        format.print(groups, table, "The " + queue.id() + " has no dead letters.");
    }
}

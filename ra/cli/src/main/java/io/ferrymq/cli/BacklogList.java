package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.ferrymq.protocol.admin.BacklogQuery;
import io.ferrymq.protocol.link.BrokerException;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the lists of queues and of subscriptions share. */
abstract class BacklogList extends AdminCommand {
    /** Each is named as its column is. A figure goes from the highest down. */
    enum Sort {
        NAME(backlog -> 0),
        DEPTH(BacklogInfo::depth),
        SIZE(BacklogInfo::bytes),
        OLDEST(BacklogInfo::oldestAgeMillis),
        CONSUMERS(BacklogInfo::consumers),
        IN(backlog -> backlog.traffic().inPerSecond()),
        OUT(backlog -> backlog.traffic().outPerSecond()),
        DEAD(BacklogInfo::deadLetters);

        @SuppressWarnings("ImmutableEnumChecker") // None of them has state.
        private final ToDoubleFunction<BacklogInfo> figure;

        Sort(ToDoubleFunction<BacklogInfo> figure) {
            this.figure = figure;
        }

        @Override
        public String toString() {
            return Units.word(this);
        }
    }

    @Parameters(paramLabel = "TEXT", arity = "0..1", description = "Only those with this in their names.")
    private String text = "";

    @Option(names = "--sort", paramLabel = "BY", description = "One of ${COMPLETION-CANDIDATES}. Default: name")
    private Sort sort = Sort.NAME;

    @Option(names = "--limit", paramLabel = "N", converter = Converters.Count.class, description = "Only the first N.")
    private long limit = Long.MAX_VALUE;

    /** Pages by name and sorts here, since pages in the order of a figure that keeps changing would miss rows. */
    final void list(Administration broker, BacklogQuery.Scope scope, String topic, Table<BacklogInfo> naming)
            throws BrokerException {
        List<BacklogInfo> rows = all(
                        window -> broker.backlogs(new BacklogQuery(scope, topic, BacklogQuery.Order.NAME, window)),
                        text,
                        BacklogInfo::id)
                .stream()
                .sorted(Comparator.comparingDouble(sort.figure).reversed())
                .limit(limit)
                .toList();
        Table<BacklogInfo> table = naming.number("DEPTH", BacklogInfo::depth)
                .number("IN-FLIGHT", BacklogInfo::inFlight)
                .number("DELAYED", BacklogInfo::delayed)
                .number("SIZE", backlog -> Units.bytes(backlog.bytes()))
                .number("OLDEST", BacklogList::oldest)
                .number("CONSUMERS", BacklogInfo::consumers)
                .number("IN/S", backlog -> Units.decimal(backlog.traffic().inPerSecond()))
                .number("OUT/S", backlog -> Units.decimal(backlog.traffic().outPerSecond()))
                .number("DEAD", BacklogInfo::deadLetters)
                .text("STATE", BacklogList::state);
        format.print(rows, table, none(Units.word(scope), text));
    }

    static @Nullable String oldest(BacklogInfo backlog) {
        return backlog.oldestAgeMillis() == 0 ? null : Units.time(backlog.oldestAgeMillis());
    }

    static String state(BacklogInfo backlog) {
        return backlog.paused() ? "paused" : "running";
    }
}

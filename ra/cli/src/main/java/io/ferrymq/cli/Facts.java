package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Output;
import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Traffic;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the details of one thing, a name and a value on each line. */
final class Facts {
    private record Fact(String name, Object value) {}

    private final List<Fact> facts = new ArrayList<>();

    /** Leaves out a value that is null or empty. */
    Facts add(String name, @Nullable Object value) {
        if (value != null && !value.toString().isEmpty()) {
            facts.add(new Fact(name, value));
        }
        return this;
    }

    Facts addMessages(long depth, long inFlight, long delayed, long bytes) {
        return add(
                "Messages",
                depth + " (" + Units.bytes(bytes) + "), of which " + inFlight + " in flight and " + delayed
                        + " delayed");
    }

    Facts addTraffic(Traffic traffic) {
        return add(
                        "A second",
                        Units.decimal(traffic.inPerSecond()) + " in, " + Units.decimal(traffic.outPerSecond()) + " out")
                .add(
                        "Since the start",
                        traffic.in() + " in, " + traffic.out() + " out, " + traffic.expired() + " expired, "
                                + traffic.deadLettered() + " dead-lettered, " + traffic.dropped() + " dropped, "
                                + traffic.removed() + " removed");
    }

    void print(Output out) {
        new Table<Fact>().text("", Fact::name).text("", Fact::value).print(facts, out);
    }
}

package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Suite;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.peers.Link;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The rows over loopback TCP. Each provider's variant has two JVMs: one for the broker, and one for its clients. */
public final class WireSuite implements Suite {
    private final Options options;
    private final List<Row> rows;

    public WireSuite(Options options) {
        this.options = options;
        rows = Row.chosen(options);
    }

    @Override
    public String name() {
        return "wire";
    }

    @Override
    public List<String> rows() {
        return Stream.of(Row.values()).map(Row::label).toList();
    }

    @Override
    public List<String> variants() {
        return Stream.of(Variant.values()).map(Variant::label).toList();
    }

    @Override
    public boolean hasWorkFor(String label) {
        Variant variant = Variant.labelled(label);
        return variant == Variant.LIMITS
                ? rows.stream().anyMatch(Row::hasLimit)
                : !rows.isEmpty() && variant.canRunHere(options);
    }

    @Override
    public Table emptyTable() {
        Table table = new Table();
        rows.forEach(row -> table.addRow(row.label(), row.target));
        return table;
    }

    @Override
    public String legend() {
        return "Messages a second; deliveries for fanout-10, and MB for large. Each peer shows the best of its variants.\n"
                + Variant.noteOnLeftOut(options);
    }

    @Override
    public void run(String label, Path directory, Table table) throws IOException, InterruptedException {
        Variant variant = Variant.labelled(label);
        Class<?> main = variant == Variant.LIMITS ? LimitsRun.class : ClientRun.class;
        new Rig(options, Link.TCP, rows.size()).run(variant, main, directory, (name, perSecond) -> {
            if (rows().contains(name)) {
                table.offer(name, variant.column, perSecond, "");
            }
        });
    }
}

package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Suite;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.peers.Libaio;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The rows in embedded Payara. Each variant has one JVM, for the server and the broker. */
public final class ContainerSuite implements Suite {
    private static final String THROUGH_SESSION = "¹";
    private static final String ONE_BY_ONE = "²";
    private static final String LEGEND = """
            Messages a second. Each peer shows the better of its variants, and the best peer is one that syncs.
            ¹ Through `Connection` and `Session`, since this adapter has no `JMSContext`.
            ² One message in each transaction, since this adapter has no batch listener.
            """;

    private final Options options;
    private final List<Row> rows;

    public ContainerSuite(Options options) {
        this.options = options;
        rows = Row.chosen(options);
    }

    @Override
    public String name() {
        return "container";
    }

    @Override
    public List<String> rows() {
        return Row.ALL.stream().map(Row::name).toList();
    }

    @Override
    public List<String> variants() {
        return Stream.of(Variant.values()).map(Variant::label).toList();
    }

    @Override
    public boolean hasWorkFor(String variant) {
        return rows.stream().anyMatch(Variant.labelled(variant)::canRun);
    }

    @Override
    public Table emptyTable() {
        Table table = new Table();
        rows.forEach(row -> table.addRow(row.label(), row.target()));
        return table;
    }

    @Override
    public String legend() {
        return LEGEND;
    }

    @Override
    public void run(String variant, Path directory, Table table) throws IOException, InterruptedException {
        List<String> flags = new ArrayList<>(options.flags("payaraFlags"));
        flags.add(Libaio.unpackInto(options.path("directory")));
        new ChildJvm(variant, options, directory, ChildJvm.CLASS_PATH)
                .run(
                        VariantRun.class,
                        flags,
                        options.timeLimit(rows.size()),
                        (label, perSecond) -> enter(table, Variant.labelled(variant), Row.labelled(label), perSecond));
    }

    private void enter(Table table, Variant variant, Row row, double perSecond) {
        table.offer(row.label(), variant.column, perSecond, "");
        rows.stream()
                .filter(twin -> variant != Variant.DISK && twin.doesTheSameAs(row) && !variant.canRun(twin))
                .forEach(twin -> table.offer(
                        twin.label(),
                        variant.column,
                        perSecond,
                        twin.api() == Row.Api.BATCH ? ONE_BY_ONE : THROUGH_SESSION));
    }
}

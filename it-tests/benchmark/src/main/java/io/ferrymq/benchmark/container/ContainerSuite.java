package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Column;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Suite;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.peers.Libaio;
import io.ferrymq.benchmark.slowdisk.SlowSyncs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Stream;

/** The rows of one {@link Lineup}. Each variant has one JVM, for the server and the broker. */
public final class ContainerSuite implements Suite {
    private static final String THROUGH_SESSION = "¹";
    private static final String ONE_BY_ONE = "²";
    private static final String LEGEND = """
            Messages a second. Each peer shows the better of its variants, and the best peer is one that syncs.
            ¹ Through `Connection` and `Session`, since this adapter has no `JMSContext`.
            ² One message in each transaction, since this adapter has no batch listener.
            """;

    private final Options options;
    private final Lineup lineup;
    private final List<Row> rows;

    private ContainerSuite(Options options, Lineup lineup) {
        this.options = options.with(Lineup.OPTION, lineup.label());
        this.lineup = lineup;
        rows = lineup.chosen(options);
    }

    public static List<ContainerSuite> all(Options options) {
        return Stream.of(Lineup.values())
                .map(lineup -> new ContainerSuite(options, lineup))
                .toList();
    }

    @Override
    public String name() {
        return lineup.label();
    }

    @Override
    public String family() {
        return lineup.family();
    }

    @Override
    public List<String> rows() {
        return lineup.rows().stream().map(Row::name).toList();
    }

    @Override
    public List<String> variants() {
        return lineup.variants().stream().map(Variant::label).toList();
    }

    @Override
    public boolean hasWorkFor(String label) {
        Variant variant = Variant.labelled(label);
        return (lineup.runsUnasked(variant) || !options.isAll("variants"))
                && rows.stream().anyMatch(variant::canRun);
    }

    @Override
    public Table emptyTable() {
        Table table = new Table();
        rows.forEach(row -> table.addRow(row.label(), row.target()));
        return table;
    }

    @Override
    public String legend() {
        return switch (lineup) {
            case CONTAINER -> LEGEND;
            case WIDE_PAYARA, WIDE_WILDFLY ->
                "Messages a second. An empty cell is a feature that the peer does not offer.\n";
            case SLOW_DISK_PAYARA ->
                "Messages a second, with every sync slowed to 2 ms. The limit is a bare group commit.\n";
        };
    }

    @Override
    public void run(String label, Path directory, Table table) throws IOException, InterruptedException {
        Variant variant = Variant.labelled(label);
        ObjDoubleConsumer<String> results = (row, perSecond) -> enter(table, variant, lineup.labelled(row), perSecond);
        Duration limit = options.timeLimit(rows.size());
        if (lineup == Lineup.WIDE_WILDFLY) {
            try (WildFly server = new WildFly(options, variant, rows, directory.resolveSibling("home"))) {
                server.run(directory, limit, results);
            }
            return;
        }
        List<String> flags = new ArrayList<>(options.flags("payaraFlags"));
        flags.add(Libaio.unpackInto(options.path("directory")));
        Options theirs = lineup == Lineup.SLOW_DISK_PAYARA ? SlowSyncs.install(options) : options;
        new ChildJvm(label, theirs, directory, ChildJvm.CLASS_PATH).run(VariantRun.class, flags, limit, results);
    }

    private void enter(Table table, Variant variant, Row row, double perSecond) {
        table.offer(row.label(), variant.column, perSecond, "");
        rows.stream()
                .filter(twin -> variant.column != Column.LIMIT && twin.doesTheSameAs(row) && !variant.canRun(twin))
                .forEach(twin -> table.offer(
                        twin.label(),
                        variant.column,
                        perSecond,
                        twin.api() == Row.Api.BATCH ? ONE_BY_ONE : THROUGH_SESSION));
    }
}

package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Suite;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.peers.Libaio;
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
    public boolean hasWorkFor(String variant) {
        return switch (Variant.labelled(variant)) {
            case LIMITS -> rows.stream().anyMatch(Row::hasLimit);
            case ARTEMIS_ASYNCIO -> !rows.isEmpty() && hasLibaio();
            default -> !rows.isEmpty();
        };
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
                + (hasLibaio() ? "" : "Artemis's ASYNCIO journal was left out, since libaio is not installed.\n");
    }

    @Override
    public void run(String label, Path directory, Table table) throws IOException, InterruptedException {
        Variant variant = Variant.labelled(label);
        if (variant == Variant.LIMITS) {
            runChild(variant, LimitsRun.class, List.of(), directory, table);
            return;
        }
        try (BrokerProcess broker =
                new BrokerProcess(variant, options, ChildJvm.AMPLE_HEAP, directory.resolve("broker"))) {
            List<String> flags = List.of("-D" + ClientRun.PORT + "=" + broker.awaitPort());
            runChild(variant, ClientRun.class, flags, directory.resolve("client"), table);
        }
    }

    private void runChild(Variant variant, Class<?> main, List<String> flags, Path directory, Table table)
            throws IOException, InterruptedException {

        new ChildJvm(variant.label(), options, directory, ChildJvm.classPathWithFerry(options))
                .run(main, flags, options.timeLimit(rows.size()), (name, perSecond) -> {
                    if (rows().contains(name)) {
                        table.offer(name, variant.column, perSecond, "");
                    }
                });
    }

    private boolean hasLibaio() {
        return Libaio.isUsable(options.path("directory"));
    }
}

package io.ferrymq.benchmark.stomp;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Suite;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.wire.BrokerProcess;
import io.ferrymq.benchmark.wire.Variant;
import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The rows over STOMP and HTTP. Each broker has a JVM of its own, and so have its clients. */
public final class StompSuite implements Suite {
    private static final double TARGET = 2;
    private static final List<Variant> VARIANTS =
            List.of(Variant.LIMITS, Variant.FERRY, Variant.ARTEMIS, Variant.ARTEMIS_NIO, Variant.ARTEMIS_ASYNCIO);

    private final Options options;

    public StompSuite(Options options) {
        this.options = options;
    }

    static List<Row> rowsOf(Variant variant, Options options) {
        return Row.chosen(options).stream()
                .filter(row -> variant == Variant.LIMITS ? row.hasLimit() : variant == Variant.FERRY || !row.isHttp())
                .toList();
    }

    @Override
    public String name() {
        return "stomp";
    }

    @Override
    public List<String> rows() {
        return Stream.of(Row.values()).map(Row::label).toList();
    }

    @Override
    public List<String> variants() {
        return VARIANTS.stream().map(Variant::label).toList();
    }

    @Override
    public boolean hasWorkFor(String label) {
        Variant variant = Variant.labelled(label);
        return !rowsOf(variant, options).isEmpty() && variant.canRunHere(options);
    }

    @Override
    public Table emptyTable() {
        Table table = new Table();
        for (Row row : Row.chosen(options)) {
            if (row.isHttp()) {
                table.addRow(row.label());
            } else {
                table.addRow(row.label(), TARGET);
            }
        }
        return table;
    }

    @Override
    public String legend() {
        return "Messages a second. Artemis shows the best of its variants.\n" + Variant.noteOnLeftOut(options);
    }

    @Override
    public void run(String label, Path directory, Table table) throws IOException, InterruptedException {
        Variant variant = Variant.labelled(label);
        if (variant == Variant.LIMITS) {
            runClients(variant, options, directory, table);
            return;
        }
        int stomp = Loopback.freePort();
        int http = Loopback.freePort();
        List<String> arguments = variant == Variant.FERRY
                ? List.of("--stomp", "127.0.0.1:" + stomp, "--http", "127.0.0.1:" + http)
                : List.of(ArtemisRun.class.getName(), label, Integer.toString(stomp));
        try (BrokerProcess broker =
                new BrokerProcess(variant, options, ChildJvm.AMPLE_HEAP, directory.resolve("broker"), arguments)) {
            Options reach = options.with(StompRun.PORT, broker.awaitPort())
                    .with(StompRun.STOMP_PORT, stomp)
                    .with(StompRun.HTTP_PORT, http);
            runClients(variant, reach, directory.resolve("client"), table);
        }
    }

    private void runClients(Variant variant, Options theirs, Path directory, Table table)
            throws IOException, InterruptedException {
        new ChildJvm(variant.label(), theirs, directory, ChildJvm.classPathWithFerry(options))
                .run(
                        StompRun.class,
                        List.of(),
                        options.timeLimit(rowsOf(variant, options).size()),
                        table.column(variant.column));
    }
}

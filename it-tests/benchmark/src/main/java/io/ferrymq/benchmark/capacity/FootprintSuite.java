package io.ferrymq.benchmark.capacity;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Suite;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.wire.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** What a broker in its own process takes to start, to stand idle, and to hold a million messages in a small heap. */
public final class FootprintSuite implements Suite {
    static final String START = "start";
    static final String IDLE = "idle-memory";
    static final String FILL = "million-fill";
    static final String RESTART = "million-restart";
    static final String DRAIN = "million-drain";

    private static final Duration TIME_LIMIT = Duration.ofMinutes(20);

    private final Options options;
    private final List<String> chosenRows;

    public FootprintSuite(Options options) {
        this.options = options;
        chosenRows = options.chosen("rows", rows(), row -> row);
    }

    @Override
    public String name() {
        return "footprint";
    }

    @Override
    public List<String> rows() {
        return List.of(START, IDLE, FILL, RESTART, DRAIN);
    }

    @Override
    public List<String> variants() {
        return Variant.providers();
    }

    @Override
    public boolean hasWorkFor(String variant) {
        return !chosenRows.isEmpty() && Variant.labelled(variant).canRunHere(options);
    }

    @Override
    public Table emptyTable() {
        Table table = new Table();
        for (String row : chosenRows) {
            if (row.equals(FILL) || row.equals(DRAIN)) {
                table.addRow(row, 4);
            } else {
                table.addCost(row, 2);
            }
        }
        return table;
    }

    @Override
    public String legend() {
        return """
                Milliseconds for start and restart, and MiB for idle-memory: less is better, so the ratio is turned over.
                Messages a second for the others. Each peer shows the best of its variants.
                """;
    }

    @Override
    public void run(String variant, Path directory, Table table) throws IOException, InterruptedException {
        new ChildJvm(variant, options, directory, ChildJvm.classPathWithFerry(options))
                .run(FootprintRun.class, List.of(), TIME_LIMIT, (row, figure) -> {
                    if (chosenRows.contains(row)) {
                        table.offer(row, Variant.labelled(variant).column, figure, "");
                    }
                });
    }
}

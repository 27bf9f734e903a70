package io.ferrymq.benchmark.capacity;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Column;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Suite;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.wire.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Ferry alone, under each {@link Strain} at two sizes. A cost in proportion shows as the same rate at both. */
public final class ScaleSuite implements Suite {
    static final String DISK_LEFT = "MiB left on disk";

    private static final Duration TIME_LIMIT = Duration.ofMinutes(30);

    private final Options options;
    private final List<Strain> strains;

    public ScaleSuite(Options options) {
        this.options = options;
        strains = chosenIn(options);
    }

    static List<Strain> chosenIn(Options options) {
        return options.chosen("rows", List.of(Strain.values()), Strain::label);
    }

    @Override
    public String name() {
        return "scale";
    }

    @Override
    public List<String> rows() {
        return Stream.of(Strain.values()).map(Strain::label).toList();
    }

    @Override
    public List<String> variants() {
        return List.of(Variant.FERRY.label());
    }

    @Override
    public boolean hasWorkFor(String variant) {
        return !strains.isEmpty();
    }

    @Override
    public Table emptyTable() {
        Table table = new Table();
        strains.forEach(strain -> strain.sizes().forEach(size -> table.addRow(strain.rowAt(size))));
        table.addRow(DISK_LEFT);
        return table;
    }

    @Override
    public String legend() {
        return "How many a second. The last line is the most that any row left behind a few old messages.\n";
    }

    @Override
    public void run(String variant, Path directory, Table table) throws IOException, InterruptedException {
        new ChildJvm(variant, options, directory, ChildJvm.classPathWithFerry(options))
                .run(ScaleRun.class, List.of(), TIME_LIMIT, table.column(Column.FERRY));
    }
}

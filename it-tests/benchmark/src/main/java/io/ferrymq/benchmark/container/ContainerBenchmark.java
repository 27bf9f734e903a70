package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs each chosen variant in a JVM of its own, one after another, and prints the table. */
public final class ContainerBenchmark {
    private static final String THROUGH_SESSION = "¹";
    private static final String LEGEND = """
            Messages a second. Each peer shows the better of its variants, and the best peer is one that syncs.
            ¹ Through `Connection` and `Session`, since this adapter has no `JMSContext`.
            """;

    private final Options options;
    private final List<Row> rows;
    private final Table table = new Table();

    private ContainerBenchmark(Options options) {
        this.options = options;
        rows = Row.chosen(options);
        rows.forEach(row -> table.addRow(row.label(), row.target()));
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> failures = new ContainerBenchmark(new Options(System.getProperties())).run();
        System.exit(failures.isEmpty() ? 0 : 1);
    }

    /** A variant that fails does not stop the others, and is named under the table. */
    private List<String> run() throws IOException, InterruptedException {
        List<String> failures = new ArrayList<>();
        for (Variant variant : options.chosen("variants", List.of(Variant.values()), Variant::label)) {
            try {
                if (rows.stream().anyMatch(variant::canRun)) {
                    run(variant);
                }
            } catch (IOException failure) {
                System.out.println(failure.getMessage());
                failures.add("\n**Incomplete:** " + failure.getMessage() + "\n");
            }
        }
        String report = table.toMarkdown() + "\n" + LEGEND + String.join("", failures);
        System.out.println("\n" + report);
        Files.createDirectories(options.path("directory"));
        Files.writeString(options.path("directory").resolve("container.md"), report);
        return failures;
    }

    private void run(Variant variant) throws IOException, InterruptedException {
        System.out.println(variant.label());
        Duration planned = options.warmUp().plus(options.measuringTime().multipliedBy(rows.size()));
        new ChildJvm(variant.label(), options)
                .run(
                        VariantRun.class,
                        options.flags("payaraFlags"),
                        planned.multipliedBy(10).plusMinutes(5),
                        (label, perSecond) -> enter(variant, Row.labelled(label), perSecond));
    }

    private void enter(Variant variant, Row row, double perSecond) {
        System.out.printf("  %-24s %9s a second%n", row.label(), Table.format(perSecond));
        table.offer(row.label(), variant.column, perSecond, "");
        rows.stream()
                .filter(twin -> twin.name().equals(row.name()) && !variant.canRun(twin))
                .forEach(twin -> table.offer(twin.label(), variant.column, perSecond, THROUGH_SESSION));
    }
}

package io.ferrymq.benchmark;

import static java.util.function.Function.identity;

import io.ferrymq.benchmark.capacity.FootprintSuite;
import io.ferrymq.benchmark.capacity.ScaleSuite;
import io.ferrymq.benchmark.cases.WideSuite;
import io.ferrymq.benchmark.container.ContainerSuite;
import io.ferrymq.benchmark.wire.WireSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Runs the chosen variants of the chosen suites one after another, and prints and saves each suite's table. */
public final class Benchmark {
    private final Options options = new Options(System.getProperties());
    private final List<String> failures = new ArrayList<>();

    private Benchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Benchmark benchmark = new Benchmark();
        for (Suite suite : benchmark.chosenSuites()) {
            benchmark.run(suite);
        }
        System.exit(benchmark.failures.isEmpty() ? 0 : 1);
    }

    private List<Suite> chosenSuites() {
        List<Suite> all = new ArrayList<>(List.of(
                new ContainerSuite(options),
                new WireSuite(options),
                new FootprintSuite(options),
                new ScaleSuite(options)));
        all.addAll(WideSuite.all(options));
        options.check("suites", namesIn(all, Benchmark::namesOf));
        List<Suite> suites = all.stream()
                .filter(suite -> options.picksAny("suites", namesOf(suite)))
                .toList();
        options.check("rows", namesIn(suites, Suite::rows));
        options.check("variants", namesIn(suites, Suite::variants));
        List<Suite> withWork = suites.stream()
                .filter(suite -> !chosenVariants(suite).isEmpty())
                .toList();
        if (withWork.isEmpty()) {
            throw new IllegalArgumentException("None of the chosen variants can run any of the chosen rows here");
        }
        return withWork;
    }

    private static List<String> namesOf(Suite suite) {
        return List.of(suite.family(), suite.name());
    }

    private static List<String> namesIn(List<Suite> suites, Function<Suite, List<String>> names) {
        return suites.stream().map(names).flatMap(List::stream).distinct().toList();
    }

    private List<String> chosenVariants(Suite suite) {
        return options.chosen("variants", suite.variants(), identity()).stream()
                .filter(suite::hasWorkFor)
                .toList();
    }

    /** A variant that fails does not stop the others, and is named under the table. */
    private void run(Suite suite) throws IOException, InterruptedException {
        Path directory = Files.createDirectories(options.path("directory").resolve(suite.name()));
        Table table = suite.emptyTable();
        StringBuilder notes = new StringBuilder(suite.legend());
        for (String variant : chosenVariants(suite)) {
            System.out.println(suite.name() + ": " + variant);
            try {
                suite.run(variant, directory.resolve(variant), table);
            } catch (IOException failure) {
                System.out.println(failure.getMessage());
                notes.append("\n**Incomplete:** " + failure.getMessage() + "\n");
                failures.add(variant);
            }
        }
        String report = table.toMarkdown() + "\n" + notes;
        System.out.println("\n" + report);
        Files.writeString(directory.resolveSibling(suite.name() + ".md"), report);
    }
}

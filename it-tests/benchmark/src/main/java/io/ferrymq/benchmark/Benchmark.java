package io.ferrymq.benchmark;

import static java.util.function.Function.identity;

import io.ferrymq.benchmark.bridge.BridgeSuite;
import io.ferrymq.benchmark.capacity.FootprintSuite;
import io.ferrymq.benchmark.capacity.ScaleSuite;
import io.ferrymq.benchmark.cases.WideSuite;
import io.ferrymq.benchmark.container.ContainerSuite;
import io.ferrymq.benchmark.latency.LatencySuite;
import io.ferrymq.benchmark.slowdisk.SlowDiskSuite;
import io.ferrymq.benchmark.stomp.StompSuite;
import io.ferrymq.benchmark.wire.ClusterSuite;
import io.ferrymq.benchmark.wire.WireSuite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Runs the chosen variants of the chosen suites one after another, as often as asked, and prints each suite's table. */
public final class Benchmark {
    /** In the order in which they run. */
    private static final List<String> FAMILIES = List.of(
            "container", "wire", "footprint", "scale", "wide", "latency", "slow-disk", "cluster", "stomp", "bridge");

    private final Options options = new Options(System.getProperties());

    private Benchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.exit(new Benchmark().run() ? 0 : 1);
    }

    /** Returns whether every variant passed its checks. */
    private boolean run() throws IOException, InterruptedException {
        int runs = options.runs();
        Map<Suite, Results> results = new LinkedHashMap<>();
        for (Suite suite : chosenSuites()) {
            results.put(suite, new Results(suite, directoryOf(suite)));
        }
        for (int run = 1; run <= runs; run++) {
            if (runs > 1) {
                System.out.printf("Run %d of %d%n", run, runs);
            }
            for (Map.Entry<Suite, Results> entry : results.entrySet()) {
                run(entry.getKey(), entry.getValue());
            }
        }
        return results.values().stream().allMatch(Results::isComplete);
    }

    private List<Suite> chosenSuites() {
        List<Suite> all = new ArrayList<>(ContainerSuite.all(options));
        all.addAll(List.of(new WireSuite(options), new FootprintSuite(options), new ScaleSuite(options)));
        all.addAll(WideSuite.all(options));
        all.add(new ClusterSuite(options));
        all.addAll(List.of(new LatencySuite(options), new SlowDiskSuite(options), new StompSuite(options)));
        all.add(new BridgeSuite(options));
        all.sort(Comparator.comparing(suite -> FAMILIES.indexOf(suite.family())));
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
                .filter(variant -> !variant.equals(Scraper.VARIANT) || !options.isAll("variants"))
                .filter(suite::hasWorkFor)
                .toList();
    }

    /** A variant that fails does not stop the others, and is named under the table. */
    private void run(Suite suite, Results results) throws IOException, InterruptedException {
        for (String variant : chosenVariants(suite)) {
            System.out.println(suite.name() + ": " + variant);
            try {
                suite.run(variant, directoryOf(suite).resolve(variant), results.table());
            } catch (IOException failure) {
                System.out.println(failure.getMessage());
                results.fail(String.valueOf(failure.getMessage()));
            }
            results.saveRun();
        }
        System.out.println("\n" + results.finishRun());
    }

    private Path directoryOf(Suite suite) {
        return options.path("directory").resolve(suite.name());
    }
}

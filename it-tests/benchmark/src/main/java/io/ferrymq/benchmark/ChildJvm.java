package io.ferrymq.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import io.ferrymq.benchmark.measure.Gauge;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ObjDoubleConsumer;
import org.apache.commons.io.FileUtils;

/**
 * A fresh JVM for one provider, with the same heap as every other's, in an emptied directory of its own.
 * It reports to its parent in marked lines of standard output; all else that it prints goes to its log.
 */
public final class ChildJvm {
    /** The peers and Payara, but no class of Ferry's, which would shadow those in its rar. */
    public static final String CLASS_PATH = System.getProperty("java.class.path");

    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** For every JVM whose speed is timed. */
    public static final List<String> AMPLE_HEAP = List.of("-Xms4g", "-Xmx4g", "-XX:+AlwaysPreTouch");

    private static final String RESULT = "benchmark result: ";
    private static final String FAILURE = "benchmark failure: ";

    /** All that a child does. */
    @FunctionalInterface
    public interface Work {
        void run() throws Exception;
    }

    private final String name;
    private final Options options;
    private final Path directory;
    private final Path log;
    private final String classPath;

    public ChildJvm(String name, Options options, Path directory, String classPath) {
        this.name = name;
        this.options = options;
        this.directory = directory;
        this.classPath = classPath;
        log = directory.resolve("output.log");
    }

    /** For a child that is a client of Ferry's over TCP. */
    public static String classPathWithFerry(Options options) {
        return options.path("ferryJar") + File.pathSeparator + CLASS_PATH;
    }

    /** In the child: does the work, tells the parent if it failed, and exits whatever threads a provider has left. */
    public static void exitAfter(Work work) {
        // However the parent ends, no server is left running.
        ProcessHandle parent = ProcessHandle.current().parent().orElseThrow();
        var unused = parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1));
        try {
            work.run();
            System.exit(0);
        } catch (Throwable failure) {
            failure.printStackTrace();
            System.out.println(FAILURE + failure);
            System.exit(1);
        }
    }

    /** In the child: the place for its data, on the same disk as the build. */
    public static Path dataDirectory() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** In the child: hands a result to the parent. */
    public static void report(String row, double figure) {
        System.out.println(RESULT + figure + " " + row);
    }

    /** In the child: times each load for that long, and hands its rate to the parent under its name. */
    public static void reportRates(Collection<Gauge> gauges, Duration each) throws Exception {
        for (Gauge gauge : gauges) {
            report(gauge.name(), gauge.measure(each).perSecond());
        }
    }

    /**
     * Runs the class with this child's name as its argument, and passes on each result as it comes.
     *
     * @throws IOException if the child fails, or is still running at the time limit
     */
    public void run(Class<?> main, List<String> flags, Duration limit, ObjDoubleConsumer<String> results)
            throws IOException, InterruptedException {
        run(List.of(main.getName(), name), flags, limit, results);
    }

    /** The same for a main class that is not the benchmark's own, and its arguments. */
    public void run(List<String> main, List<String> flags, Duration limit, ObjDoubleConsumer<String> results)
            throws IOException, InterruptedException {
        Path data = directory.resolve("data");
        FileUtils.deleteDirectory(directory.toFile());
        Files.createDirectories(data);
        Process child = options.launcher(command(main, flags, data), directory)
                .redirectError(Redirect.appendTo(log.toFile()))
                .start();
        CompletableFuture.delayedExecutor(limit.toSeconds(), TimeUnit.SECONDS)
                .execute(child.toHandle()::destroyForcibly);
        String failure = readOutput(child, results);
        if (child.waitFor() != 0) {
            String cause = failure.isEmpty() ? "it crashed, or took over " + limit.toSeconds() + " s" : failure;
            throw new IOException("%s failed: %s; see %s".formatted(name, cause, log));
        }
        FileUtils.deleteDirectory(data.toFile());
    }

    private List<String> command(List<String> main, List<String> flags, Path data) {
        List<String> command = new ArrayList<>(List.of(JAVA));
        command.addAll(AMPLE_HEAP);
        command.add("-Djava.io.tmpdir=" + data);
        command.addAll(flags);
        command.addAll(options.asFlags());
        command.addAll(options.flags("jvmFlags"));
        command.addAll(List.of("-cp", classPath));
        command.addAll(main);
        return command;
    }

    /** Returns the failure that the child reported, or an empty string. */
    private String readOutput(Process child, ObjDoubleConsumer<String> results) throws IOException {
        String failure = "";
        try (BufferedReader output = child.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                Files.write(log, List.of(line), APPEND);
                if (line.startsWith(RESULT)) {
                    String[] figureAndRow = line.substring(RESULT.length()).split(" ", 2);
                    double figure = Double.parseDouble(figureAndRow[0]);
                    System.out.printf("  %-32s %9s%n", figureAndRow[1], Table.format(figure));
                    results.accept(figureAndRow[1], figure);
                } else if (line.startsWith(FAILURE)) {
                    failure = line.substring(FAILURE.length());
                }
            }
        }
        return failure;
    }
}

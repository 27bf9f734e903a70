package io.ferrymq.benchmark;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What one suite has measured so far, saved as it comes: each run's table in the suite's folder, and beside that folder
 * the table and chart of the finished runs' medians. Owned by the thread that runs the benchmark.
 */
final class Results {
    private final Suite suite;
    private final Path directory;
    private final List<Table> finished = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private Table running;

    /** Deletes the tables of an earlier benchmark, which could be taken for this one's. */
    Results(Suite suite, Path directory) throws IOException {
        this.suite = suite;
        this.directory = Files.createDirectories(directory);
        running = suite.emptyTable();
        try (DirectoryStream<Path> earlier = Files.newDirectoryStream(directory, "run-*.md")) {
            for (Path table : earlier) {
                Files.delete(table);
            }
        }
        Files.deleteIfExists(beside(".md"));
        Files.deleteIfExists(beside(".svg"));
    }

    /** The table of the run that is under way. */
    Table table() {
        return running;
    }

    void fail(String cause) {
        failures.add("\n**Run %d is incomplete:** %s\n".formatted(finished.size() + 1, cause));
    }

    boolean isComplete() {
        return failures.isEmpty();
    }

    void saveRun() throws IOException {
        Files.writeString(directory.resolve("run-" + (finished.size() + 1) + ".md"), report(List.of(running)));
    }

    /** Saves and returns the medians, and starts the next run. */
    String finishRun() throws IOException {
        finished.add(running);
        running = suite.emptyTable();
        List<Summary.Standing> standings = new Summary(finished).standings();
        if (!standings.isEmpty()) {
            Files.writeString(beside(".svg"), new Chart(suite.name(), standings).toSvg());
        }
        String report = report(finished);
        Files.writeString(beside(".md"), report);
        return report;
    }

    private String report(List<Table> runs) {
        String medians = runs.size() == 1
                ? ""
                : "Medians of %d runs. A ratio is the median of each run's own ratio.\n\n".formatted(runs.size());
        return new Summary(runs).toMarkdown() + "\n" + medians + suite.legend() + String.join("", failures);
    }

    private Path beside(String extension) {
        return directory.resolveSibling(directory.getFileName() + extension);
    }
}

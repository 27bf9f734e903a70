package io.ferrymq.behaviour.crash;

import io.ferrymq.faults.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;

/** What a JVM on Linux holds, sampled over time. Owned by the test's thread. */
final class Gauges {
    private final String name;
    private final long pid;
    private final Map<String, List<Long>> samples = new LinkedHashMap<>();

    Gauges(String name, long pid) {
        this.name = name;
        this.pid = pid;
    }

    void sample() throws IOException {
        add("live heap, KiB", liveHeapBytes() >> 10);
        add("threads", entriesIn("task"));
        add("file handles", entriesIn("fd"));
    }

    void add(String gauge, long value) {
        samples.computeIfAbsent(gauge, unused -> new ArrayList<>()).add(value);
    }

    /** The first quarter of the run warms up. The last may be above the second by a tenth, which allows for noise. */
    void checkFlat(SoftAssertions softly) {
        samples.forEach((gauge, values) -> {
            int quarter = values.size() / 4;
            long early = median(values.subList(quarter, 2 * quarter));
            long late = median(values.subList(values.size() - quarter, values.size()));
            System.out.printf("%s, %s: %d, then %d; at most %d%n", name, gauge, early, late, Collections.max(values));
            softly.assertThat(late).as("%s, %s: %s", name, gauge, values).isLessThanOrEqualTo(early + early / 10);
        });
    }

    private static long median(List<Long> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    private long entriesIn(String folder) throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("/proc", Long.toString(pid), folder))) {
            return entries.count();
        }
    }

    /** The histogram collects the garbage first, and ends with its total. */
    private long liveHeapBytes() throws IOException {
        String text = Programs.run(Programs.inJdk("jcmd"), Long.toString(pid), "GC.class_histogram")
                .strip();
        return Long.parseLong(text.substring(text.lastIndexOf(' ') + 1));
    }
}

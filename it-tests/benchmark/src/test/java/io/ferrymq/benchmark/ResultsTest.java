package io.ferrymq.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.benchmark.capacity.FootprintSuite;
import java.nio.file.Path;
import java.util.Properties;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

class ResultsTest {
    private final Suite suite = new FootprintSuite(new Options(new Properties()).with("rows", "start"));

    @TempDir
    private Path runs;

    @Test
    void keepsTheFinishedRunsApartFromOneThatWasInterrupted() throws Exception {
        Results results = new Results(suite, runs.resolve("footprint"));
        results.table().offer("start", Column.FERRY, 100, "");
        results.table().offer("start", Column.ARTEMIS, 400, "");
        results.saveRun();
        results.finishRun();
        results.table().offer("start", Column.FERRY, 900, "");
        results.saveRun();

        assertThat(runs.resolve("footprint.md")).content(UTF_8).contains("| start | 100 | 400 | 4.0× |");
        assertThat(runs.resolve("footprint/run-2.md")).content(UTF_8).contains("| start | 900 |");
        Document chart = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(runs.resolve("footprint.svg").toFile());
        assertThat(chart.getDocumentElement().getTextContent()).contains("start", "4.0×");
    }

    @Test
    void leavesNoTableOfAnEarlierBenchmark() throws Exception {
        Results earlier = new Results(suite, runs.resolve("footprint"));
        earlier.saveRun();
        earlier.finishRun();

        new Results(suite, runs.resolve("footprint"));

        assertThat(runs.resolve("footprint.md")).doesNotExist();
        assertThat(runs.resolve("footprint")).isEmptyDirectory();
    }
}

package io.ferrymq.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SummaryTest {
    private final Table table = new Table();

    @Test
    void comparesFerryWithTheBestVariantOfTheBestPeerThatSyncs() {
        table.addRow("drain", 4);
        table.offer("drain", Column.OPENMQ_WITHOUT_SYNCS, 9000, "");
        table.offer("drain", Column.ARTEMIS, 2000, "");
        table.offer("drain", Column.ARTEMIS, 500, "");
        table.offer("drain", Column.ACTIVEMQ, 1000, "¹");
        table.offer("drain", Column.FERRY, 8000, "");

        assertThat(markdown()).isEqualTo("""
                | Row | Ferry | Artemis | ActiveMQ | OpenMQ, no syncs | Ferry ÷ best peer | Target | Met |
                | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
                | drain | 8,000 | 2,000 | 1,000 ¹ | 9,000 | 4.0× | 4.0× | yes |
                """);
    }

    @Test
    void meetsARowBelowItsTargetOnlyNearTheLimit() {
        table.addRow("drain", 4);
        table.offer("drain", Column.FERRY, 7999, "");
        table.offer("drain", Column.ARTEMIS, 2000, "");
        table.offer("drain", Column.LIMIT, 9000, "");
        assertThat(markdown()).endsWith("| 3.9× | 4.0× | at the limit |\n");

        table.offer("drain", Column.LIMIT, 10_000, "");
        assertThat(markdown()).endsWith("| 3.9× | 4.0× | no |\n");
    }

    @Test
    void comparesACostWithTheLowest() {
        table.addCost("start", 2);
        table.offer("start", Column.ARTEMIS, 1024, "");
        table.offer("start", Column.ARTEMIS, 4096, "");
        table.offer("start", Column.ACTIVEMQ, 2048, "");
        table.offer("start", Column.FERRY, 256, "");

        assertThat(markdown()).endsWith("| start | 256 | 1,024 | 2,048 | 4.0× | 2.0× | yes |\n");
    }

    @Test
    void givesNoVerdictWithoutAPeer() {
        table.addRow("drain", 4);
        table.offer("drain", Column.FERRY, 8000, "");

        assertThat(markdown()).endsWith("| drain | 8,000 |  | 4.0× |  |\n");
    }

    @Test
    void takesTheMedianOfEachRunsOwnRatio() {
        Summary summary = new Summary(List.of(run(100, 100), run(200, 10), run(300, 200)));

        assertThat(summary.toMarkdown()).endsWith("| drain | 200 | 100 | 1.5× | 2.0× | no |\n");
    }

    private static Table run(double ferry, double peer) {
        Table run = new Table();
        run.addRow("drain", 2);
        run.offer("drain", Column.FERRY, ferry, "");
        run.offer("drain", Column.ARTEMIS, peer, "");
        return run;
    }

    private String markdown() {
        return new Summary(List.of(table)).toMarkdown();
    }
}

package io.ferrymq.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TableTest {
    private final Table table = new Table();

    @Test
    void comparesFerryWithTheBestVariantOfTheBestPeerThatSyncs() {
        table.addRow("drain", 4);
        table.offer("drain", Column.OPENMQ_WITHOUT_SYNCS, 9000, "");
        table.offer("drain", Column.ARTEMIS, 2000, "");
        table.offer("drain", Column.ARTEMIS, 500, "");
        table.offer("drain", Column.ACTIVEMQ, 1000, "¹");
        table.offer("drain", Column.FERRY, 8000, "");

        assertThat(table.toMarkdown()).isEqualTo("""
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
        assertThat(table.toMarkdown()).endsWith("| 3.9× | 4.0× | at the limit |\n");

        table.offer("drain", Column.LIMIT, 10_000, "");
        assertThat(table.toMarkdown()).endsWith("| 3.9× | 4.0× | no |\n");
    }

    @Test
    void comparesACostWithTheLowest() {
        table.addCost("start", 2);
        table.offer("start", Column.ARTEMIS, 1024, "");
        table.offer("start", Column.ARTEMIS, 4096, "");
        table.offer("start", Column.ACTIVEMQ, 2048, "");
        table.offer("start", Column.FERRY, 256, "");

        assertThat(table.toMarkdown()).endsWith("| start | 256 | 1,024 | 2,048 | 4.0× | 2.0× | yes |\n");
    }

    @Test
    void givesNoVerdictWithoutAPeer() {
        table.addRow("drain", 4);
        table.offer("drain", Column.FERRY, 8000, "");

        assertThat(table.toMarkdown()).endsWith("| drain | 8,000 |  | 4.0× |  |\n");
    }
}

package io.ferrymq.benchmark.latency;

import io.ferrymq.benchmark.cases.Case;

/** A figure that the table gives for each load. */
enum Percentile {
    MEDIAN("median", 50),
    P99("99th", 99),
    P999("99.9th", 99.9);

    final double percent;
    private final String label;

    Percentile(String label, double percent) {
        this.label = label;
        this.percent = percent;
    }

    String rowOf(Case load) {
        return load.name() + ", " + label;
    }
}

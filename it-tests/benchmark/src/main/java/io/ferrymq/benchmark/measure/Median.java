package io.ferrymq.benchmark.measure;

import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/** The middle of some figures, or the mean of the two in the middle. */
public final class Median {
    private Median() {}

    public static OptionalDouble of(DoubleStream figures) {
        double[] sorted = figures.sorted().toArray();
        return sorted.length == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of((sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2);
    }
}

package io.ferrymq.server.metrics;

import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Writes metrics that have a series for each of some subjects. Only one metric's series are in memory at a time. */
final class Families<T> {
    private static final PrometheusTextFormatWriter WRITER = PrometheusTextFormatWriter.create();

    private record Series<T>(Labels labels, T subject) {}

    private final String prefix;
    private final List<Series<T>> series;
    private final OutputStream out;

    Families(String prefix, List<T> subjects, Function<T, Labels> labels, OutputStream out) {
        this.prefix = prefix;
        this.out = out;
        // The library sorts each metric, which is quick if it is in order already.
        series = subjects.stream()
                .map(subject -> new Series<>(labels.apply(subject), subject))
                .sorted(Comparator.comparing(Series::labels))
                .toList();
    }

    static double oneIf(boolean condition) {
        return condition ? 1 : 0;
    }

    static double seconds(long millis) {
        return millis / 1000.0;
    }

    void gauge(String name, String help, ToDoubleFunction<T> value) throws IOException {
        write(new GaugeSnapshot(
                new MetricMetadata(prefix + name, help),
                series.stream()
                        .map(one -> new GaugeDataPointSnapshot(value.applyAsDouble(one.subject()), one.labels(), null))
                        .toList()));
    }

    /** The library adds {@code _total} to the name. */
    void counter(String name, String help, ToDoubleFunction<T> value) throws IOException {
        write(new CounterSnapshot(
                new MetricMetadata(prefix + name, help),
                series.stream()
                        .map(one ->
                                new CounterDataPointSnapshot(value.applyAsDouble(one.subject()), one.labels(), null, 0))
                        .toList()));
    }

    private void write(MetricSnapshot metric) throws IOException {
        // This scheme is about the names of metrics and labels, which need none. Values are always escaped.
        WRITER.write(out, MetricSnapshots.of(metric), EscapingScheme.ALLOW_UTF8);
    }
}

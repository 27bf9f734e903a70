package io.ferrymq.server.metrics;

import io.ferrymq.protocol.admin.Traffic;
import java.io.IOException;
import java.util.function.Function;

/** The counters that the broker and each backlog have alike. */
final class TrafficMetrics {
    private TrafficMetrics() {}

    static <T> void write(Families<T> metrics, Function<T, Traffic> traffic) throws IOException {
        metrics.counter(
                "in",
                "Messages that arrived.",
                subject -> traffic.apply(subject).in());
        metrics.counter(
                "out",
                "Messages that consumers acknowledged.",
                subject -> traffic.apply(subject).out());
        metrics.counter(
                "expired",
                "Messages that expired.",
                subject -> traffic.apply(subject).expired());
        metrics.counter(
                "dead_lettered",
                "Messages that became dead letters.",
                subject -> traffic.apply(subject).deadLettered());
        metrics.counter(
                "dropped",
                "Messages that a policy dropped to make room.",
                subject -> traffic.apply(subject).dropped());
        metrics.counter(
                "removed",
                "Messages that an operator purged or moved away.",
                subject -> traffic.apply(subject).removed());
    }
}

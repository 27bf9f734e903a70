package io.ferrymq.server.metrics;

import static io.ferrymq.server.metrics.Families.oneIf;
import static io.ferrymq.server.metrics.Families.seconds;

import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BacklogInfo;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;

/** The metrics of each queue and named subscription. */
final class BacklogMetrics {
    private BacklogMetrics() {}

    static void write(List<BacklogInfo> backlogs, OutputStream out) throws IOException {
        List<BacklogInfo> lasting =
                backlogs.stream().filter(BacklogMetrics::hasLastingName).toList();
        Families<BacklogInfo> metrics = new Families<>("ferry_backlog_", lasting, BacklogMetrics::labelsOf, out);
        metrics.gauge("messages", "Messages that wait, are delayed or are in flight.", BacklogInfo::depth);
        metrics.gauge(
                "delayed_messages", "Messages that are not due, or wait for their next attempt.", BacklogInfo::delayed);
        metrics.gauge(
                "in_flight_messages", "Messages with a consumer, or in a prepared branch.", BacklogInfo::inFlight);
        metrics.gauge("bytes", "The size of its messages.", BacklogInfo::bytes);
        metrics.gauge(
                "oldest_age_seconds",
                "The age of the oldest message that waits.",
                backlog -> seconds(backlog.oldestAgeMillis()));
        metrics.gauge("consumers", "Its consumers.", BacklogInfo::consumers);
        metrics.gauge("paused", "1 if an operator has paused it.", backlog -> oneIf(backlog.paused()));
        TrafficMetrics.write(metrics, BacklogInfo::traffic);
    }

    /** Every temporary queue and plain subscription has a new name, and each would cost Prometheus new series. */
    private static boolean hasLastingName(BacklogInfo backlog) {
        BacklogId.Kind kind = backlog.id().kind();
        return kind != BacklogId.Kind.TEMPORARY_QUEUE && kind != BacklogId.Kind.PLAIN_SUBSCRIPTION;
    }

    private static Labels labelsOf(BacklogInfo backlog) {
        BacklogId id = backlog.id();
        return switch (id.kind()) {
            case QUEUE ->
                Labels.of("kind", backlog.holdsDeadLetters() ? "dead_letter_queue" : "queue", "name", id.name());
            default ->
                Labels.of(
                        "kind", id.kind().name().toLowerCase(Locale.ROOT),
                        "name", id.name(),
                        "client_id", id.clientId(),
                        "topic", backlog.source().name());
        };
    }
}

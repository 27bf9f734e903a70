package io.ferrymq.server.metrics;

import static io.ferrymq.server.metrics.Families.oneIf;

import io.ferrymq.protocol.admin.BacklogId;
import io.ferrymq.protocol.admin.BeanInfo;
import io.ferrymq.protocol.admin.BeanReport;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The metrics of message-driven beans. Those of one name, backlog and host have the same labels, and are summed. */
final class BeanMetrics {
    private BeanMetrics() {}

    static void write(List<BeanInfo> beans, OutputStream out) throws IOException {
        List<List<BeanInfo>> alike = List.copyOf(beans.stream()
                .collect(Collectors.groupingBy(BeanMetrics::labelsOf))
                .values());
        Families<List<BeanInfo>> metrics = new Families<>("ferry_bean_", alike, group -> labelsOf(group.get(0)), out);
        metrics.counter("handled", "Messages that the bean consumed.", sum(BeanReport::handled));
        metrics.counter("failed", "Attempts that failed.", sum(BeanReport::failed));
        metrics.gauge("active_sessions", "Sessions that are at work.", sum(BeanReport::activeSessions));
        metrics.gauge("max_sessions", "Its maxSessions.", sum(BeanReport::maxSessions));
        metrics.gauge(
                "paused",
                "Above 0 if an operator has paused it.",
                sum(bean -> oneIf(bean.state() == BeanReport.State.PAUSED)));
        metrics.gauge(
                "probing",
                "Above 0 if it has paused after failures.",
                sum(bean -> oneIf(bean.state() == BeanReport.State.PROBING)));
    }

    private static ToDoubleFunction<List<BeanInfo>> sum(ToDoubleFunction<BeanReport> value) {
        return group -> group.stream().map(BeanInfo::report).mapToDouble(value).sum();
    }

    /** Leaves out what changes with each connection: its port, and a plain subscription's number. */
    private static Labels labelsOf(BeanInfo bean) {
        BacklogId backlog = bean.backlog();
        return Labels.of(
                "bean", bean.report().name(),
                "name", backlog.kind() == BacklogId.Kind.PLAIN_SUBSCRIPTION ? "" : backlog.name(),
                "server", bean.address().replaceFirst(":\\d+$", ""));
    }
}

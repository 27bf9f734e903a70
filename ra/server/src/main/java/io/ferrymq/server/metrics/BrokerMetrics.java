package io.ferrymq.server.metrics;

import static io.ferrymq.server.metrics.Families.oneIf;
import static io.ferrymq.server.metrics.Families.seconds;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.admin.Health;
import io.ferrymq.protocol.admin.Overview;
import io.ferrymq.protocol.admin.Window;
import io.ferrymq.protocol.link.BrokerException;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;

/** The metrics of the broker as a whole. */
record BrokerMetrics(Overview overview, long oldestBranchAgeMillis) {
    static BrokerMetrics read(Administration administration) throws BrokerException {
        Overview overview = administration.overview();
        long oldest = administration.branches(Window.FIRST).rows().stream()
                .filter(branch -> branch.state() == BranchInfo.State.PREPARED)
                .mapToLong(BranchInfo::since)
                .reduce(overview.now(), Math::min);
        return new BrokerMetrics(overview, overview.now() - oldest);
    }

    void write(OutputStream out) throws IOException {
        new Families<>("ferry_", List.of(Health.Verdict.values()), BrokerMetrics::labelsOf, out)
                .gauge(
                        "health",
                        "1 for the verdict that /health gives.",
                        verdict -> oneIf(verdict == overview.health().verdict()));
        Families<Overview> metrics = new Families<>("ferry_", List.of(overview), broker -> Labels.EMPTY, out);
        metrics.gauge("start_time_seconds", "When the broker started.", broker -> seconds(broker.startedAt()));
        metrics.gauge("connections", "Connections, embedded ones too.", Overview::connections);
        metrics.gauge("consumers", "Consumers.", Overview::consumers);
        metrics.gauge("queues", "Queues.", Overview::queues);
        metrics.gauge("subscriptions", "Subscriptions.", Overview::subscriptions);
        metrics.gauge("messages", "Messages in all queues and subscriptions.", Overview::depth);
        metrics.gauge("dead_letters", "Messages in dead-letter queues.", Overview::deadLetters);
        TrafficMetrics.write(metrics, Overview::traffic);
        metrics.gauge("prepared_branches", "XA branches that wait for their manager.", Overview::preparedBranches);
        metrics.gauge(
                "oldest_prepared_branch_age_seconds",
                "How long the oldest of them has waited.",
                broker -> seconds(oldestBranchAgeMillis));
        metrics.gauge(
                "heuristic_branches",
                "Operators' decisions that no manager has forgotten.",
                Overview::heuristicBranches);
        writeKeys(new Families<>("ferry_", List.of(overview.keys()), keys -> Labels.EMPTY, out));
        writeDisk(new Families<>("ferry_disk_", List.of(overview.disk()), disk -> Labels.EMPTY, out));
        writeMemory(new Families<>("ferry_", List.of(overview.memory()), memory -> Labels.EMPTY, out));
    }

    private static void writeKeys(Families<Overview.Keys> metrics) throws IOException {
        metrics.gauge("idempotency_keys", "Idempotency keys that are remembered.", Overview.Keys::count);
        metrics.gauge("idempotency_keys_limit", "How many the indexLimit allows.", Overview.Keys::limit);
        metrics.counter("duplicates", "Sends that were dropped for repeating a key.", Overview.Keys::duplicates);
    }

    private static void writeDisk(Families<Overview.Disk> metrics) throws IOException {
        metrics.gauge("used_bytes", "What the log takes.", Overview.Disk::usedBytes);
        metrics.gauge("live_bytes", "The part of the log that is still needed.", Overview.Disk::liveBytes);
        metrics.gauge("free_bytes", "What the file system has left.", Overview.Disk::freeBytes);
        metrics.gauge("full", "1 if producers are refused for lack of space.", disk -> oneIf(disk.full()));
    }

    private static void writeMemory(Families<Overview.Memory> metrics) throws IOException {
        metrics.gauge("memory_used_bytes", "What messages take in memory.", Overview.Memory::bodyBytes);
        metrics.gauge("memory_budget_bytes", "The setting memoryBudget.", Overview.Memory::memoryBudget);
        metrics.gauge("index_used_bytes", "What the index of waiting messages takes.", Overview.Memory::indexBytes);
        metrics.gauge("index_limit_bytes", "The setting indexLimit.", Overview.Memory::indexLimit);
        metrics.gauge("heap_used_bytes", "What the whole JVM uses.", Overview.Memory::heapBytes);
        metrics.gauge("heap_max_bytes", "The most that the JVM may use.", Overview.Memory::maxHeapBytes);
    }

    private static Labels labelsOf(Health.Verdict verdict) {
        return Labels.of("verdict", verdict.name().toLowerCase(Locale.ROOT));
    }
}

package io.ferrymq.broker.admin;

import io.ferrymq.broker.backlog.Figures;
import io.ferrymq.broker.backlog.Identity;
import io.ferrymq.protocol.admin.BeanReport;
import io.ferrymq.protocol.admin.Health;
import io.ferrymq.protocol.admin.Overview;
import io.ferrymq.protocol.admin.Traffic;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.store.Footprint;
import io.ferrymq.store.Room;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Sums a broker up, and says what is wrong with it. Thread-safe. */
final class Examination {
    /** The store keeps a reserve of about four segments, so this leaves some warning before producers are refused. */
    private static final long LOW_DISK_BYTES = 512L << 20;

    private static final double NEARLY_FULL = 0.8;

    /** What one turn sees. */
    private record Vitals(
            long bodyBytes,
            long indexBytes,
            boolean indexFull,
            int prepared,
            int overdue,
            int overdueBatches,
            int heuristic,
            Overview.Keys keys,
            Traffic traffic) {}

    private record Load(Identity identity, Figures figures) {}

    private final Workings broker;
    private final Supplier<List<BridgeRoute>> routes;

    Examination(Workings broker, Supplier<List<BridgeRoute>> routes) {
        this.broker = broker;
        this.routes = routes;
    }

    Health health() {
        try {
            return judge(vitals(), disk(), broker.beans());
        } catch (BrokerException e) {
            return new Health(Health.Verdict.FAILING, List.of("The broker has stopped. Its log says why."));
        }
    }

    Overview overview() throws BrokerException {
        Vitals vitals = vitals();
        Overview.Disk disk = disk();
        List<Tenant.Bean> beans = broker.beans();
        List<Load> loads = broker.inSlices(
                broker.turns().query(broker.inventory()::backlogs),
                backlog -> new Load(backlog.identity(), backlog.figures()));
        int subscriptions = count(loads, load -> load.identity.source().isTopic());
        Runtime jvm = Runtime.getRuntime();
        return new Overview(
                broker.store().id(),
                broker.startedAt(),
                broker.turns().now(),
                judge(vitals, disk, beans),
                loads.size() - subscriptions,
                subscriptions,
                count(loads, load -> load.figures.paused()),
                broker.allTenants().size(),
                (int) sum(loads, load -> load.figures.consumers()),
                beans.size(),
                sum(loads, load -> load.figures.depth()),
                sum(loads, load -> load.figures.delayed()),
                sum(loads, load -> load.figures.inFlight()),
                sum(loads, load -> load.figures.bytes()),
                sum(loads, load -> load.identity.holdsDeadLetters() ? load.figures.depth() : 0),
                vitals.traffic,
                vitals.prepared,
                vitals.heuristic,
                routes.get().size(),
                count(routes.get(), BridgeRoute::isDown),
                vitals.keys,
                broker.cluster().nodes(),
                disk,
                new Overview.Memory(
                        vitals.bodyBytes,
                        broker.bodies().budgetBytes(),
                        vitals.indexBytes,
                        broker.capacity().limitBytes(),
                        jvm.totalMemory() - jvm.freeMemory(),
                        jvm.maxMemory()));
    }

    private Health judge(Vitals vitals, Overview.Disk disk, List<Tenant.Bean> beans) {
        List<String> findings = new ArrayList<>();
        if (disk.full()) {
            findings.add("The disk is full, so producers are refused. Make room, or consume or purge messages.");
        } else if (disk.freeBytes() < LOW_DISK_BYTES + disk.liveBytes() / 16) {
            findings.add("The disk has only " + (disk.freeBytes() >> 20)
                    + " MiB left. Make room before producers are refused.");
        }
        if (vitals.indexFull) {
            findings.add("The indexLimit is used up, so producers are refused. Consume or purge the deepest queues.");
        } else if (vitals.indexBytes > NEARLY_FULL * (double) broker.capacity().limitBytes()) {
            findings.add("Over 80% of the indexLimit is used. Consume or purge the deepest queues, or raise it.");
        }
        if (vitals.keys.count() > NEARLY_FULL * (double) vitals.keys.limit()) {
            findings.add("Idempotency keys: " + vitals.keys.count() + " of " + vitals.keys.limit()
                    + ", past which new ones are refused. Shorten the idempotencyWindow, or raise the indexLimit.");
        }
        if (vitals.overdue > 0) {
            findings.add("XA branches in doubt for over 5 minutes: " + vitals.overdue
                    + ". Start their transaction manager, or commit or roll back each.");
        }
        if (vitals.overdueBatches > 0) {
            findings.add("Batches of bridges in doubt for over an hour: " + vitals.overdueBatches
                    + ". Bring their bridge back, or commit or roll back each if it is gone for good.");
        }
        if (vitals.heuristic > 0) {
            findings.add("Heuristic outcomes: " + vitals.heuristic
                    + ". Forget each one whose transaction manager will not come back.");
        }
        int probing = count(beans, bean -> bean.info().report().state() == BeanReport.State.PROBING);
        if (probing > 0) {
            findings.add("Beans that have paused after failures: " + probing + ". Mend what their last failure names.");
        }
        int down = count(routes.get(), BridgeRoute::isDown);
        if (down > 0) {
            findings.add("Routes of bridges that are down: " + down
                    + ". Their messages wait. Mend what their last error names.");
        }
        findings.addAll(NodeHealth.findingsAbout(broker.cluster().nodes()));
        if (disk.full() || vitals.indexFull) {
            return new Health(Health.Verdict.FAILING, findings);
        }
        return new Health(findings.isEmpty() ? Health.Verdict.OK : Health.Verdict.WARNING, findings);
    }

    private Vitals vitals() throws BrokerException {
        return broker.turns()
                .query(() -> new Vitals(
                        broker.bodies().residentBytes(),
                        broker.capacity().usedBytes(),
                        broker.capacity().isIndexFull(),
                        broker.branches().preparedCount(),
                        broker.branches().overdueCount(),
                        broker.branches().overdueBatchCount(),
                        broker.branches().heuristicCount(),
                        broker.duplicates().figures(),
                        broker.inventory().traffic()));
    }

    private Overview.Disk disk() throws BrokerException {
        try {
            Footprint footprint = broker.store().footprint();
            boolean full = broker.store().roomFor(1) != Room.PLENTY;
            return new Overview.Disk(footprint.usedBytes(), footprint.liveBytes(), footprint.freeBytes(), full);
        } catch (IOException e) {
            throw new BrokerException(BrokerException.Reason.UNAVAILABLE, "Cannot measure the disk: " + e, e);
        }
    }

    private static <T> int count(List<T> items, Predicate<T> wanted) {
        return (int) items.stream().filter(wanted).count();
    }

    private static long sum(List<Load> loads, ToLongFunction<Load> figure) {
        return loads.stream().mapToLong(figure).sum();
    }
}

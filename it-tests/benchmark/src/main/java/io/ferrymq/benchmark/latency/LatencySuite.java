package io.ferrymq.benchmark.latency;

import static java.util.Objects.requireNonNull;

import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.cases.Case;
import io.ferrymq.benchmark.cases.CaseClients;
import io.ferrymq.benchmark.cases.CaseSuite;
import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.benchmark.wire.Rig;
import io.ferrymq.benchmark.wire.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Latency over TCP, at half of the best peer's throughput. Each run first times the peers flat out, to learn the rates.
 * Owned by the thread that runs the benchmark.
 */
public final class LatencySuite extends CaseSuite {
    /** With {@link Survivors}, and bodies large enough to fill several segments. */
    static final Case RECLAIMING = Case.strict("reclaiming").pairs(4).bytes(8 * 1024);

    /** Four of Ferry's segments, however slow the peers are. */
    static final int MIN_RECLAIMING_MESSAGES = 16 * 1024;

    static final List<Case> CASES = List.of(
            Case.persistent("persistent-1"),
            Case.strict("strict-16").pairs(16),
            Case.nonPersistent("nonpersistent"),
            RECLAIMING);

    static final String SEGMENTS_FREED = RECLAIMING.name() + ", segments freed";

    /** The highest throughput of a peer on each load, for the run that {@code ratesFor} is the table of. */
    private final Map<String, Double> bestRates = new HashMap<>();

    private @Nullable Table ratesFor;

    public LatencySuite(Options options) {
        super(options, CASES);
    }

    /** The name of both the row and the option. */
    static String rateOf(Case load) {
        return load.name() + ", rate";
    }

    @Override
    public String name() {
        return "latency";
    }

    @Override
    public Table emptyTable() {
        Table table = new Table();
        for (Case load : chosen) {
            table.addRow(rateOf(load));
            Stream.of(Percentile.values()).forEach(percentile -> table.addCost(percentile.rowOf(load), 1));
        }
        if (chosen.contains(RECLAIMING)) {
            table.addRow(SEGMENTS_FREED);
        }
        return table;
    }

    @Override
    public String legend() {
        return """
                Microseconds from a message's intended send to its receipt: less is better, so the ratio is turned over.
                A rate is the messages received a second; a lower one than the others' means that the provider fell behind.
                """;
    }

    @Override
    public void run(String label, Path directory, Table table) throws IOException, InterruptedException {
        if (!table.equals(ratesFor)) {
            findBestRates(directory.resolveSibling("flat-out"));
            ratesFor = table;
        }
        Options paced = options;
        for (Case load : chosen) {
            paced = paced.with(rateOf(load), requireNonNull(bestRates.get(load.name())) / 2);
        }
        Variant variant = Variant.labelled(label);
        new Rig(paced, Link.TCP, LatencyRun.MEASURING_TIMES * chosen.size())
                .run(variant, LatencyRun.class, directory, table.column(variant.column));
    }

    /** Asks the strongest peers even if they were not chosen, since the rates mean nothing without them. */
    private void findBestRates(Path directory) throws IOException, InterruptedException {
        bestRates.clear();
        for (String label : variants()) {
            Variant peer = Variant.labelled(label);
            if (peer != Variant.FERRY && runsUnasked(peer)) {
                System.out.println("  (first " + label + ", flat out)");
                new Rig(options, Link.TCP, chosen.size())
                        .run(
                                peer,
                                FlatOut.class,
                                directory.resolve(label),
                                (row, perSecond) -> bestRates.merge(row, perSecond, Math::max));
            }
        }
    }

    /** The JVM of a peer's clients, when its throughput is wanted. */
    public static final class FlatOut {
        private FlatOut() {}

        public static void main(String[] arguments) {
            CaseClients.inChild(arguments, clients -> clients.report(CASES));
        }
    }
}

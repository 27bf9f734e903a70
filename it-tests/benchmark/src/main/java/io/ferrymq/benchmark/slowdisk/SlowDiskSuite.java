package io.ferrymq.benchmark.slowdisk;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.cases.Case;
import io.ferrymq.benchmark.cases.CaseClients;
import io.ferrymq.benchmark.cases.CaseSuite;
import io.ferrymq.benchmark.cases.Driver;
import io.ferrymq.benchmark.measure.BareGroupCommit;
import io.ferrymq.benchmark.measure.Gauge;
import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.benchmark.wire.Rig;
import io.ferrymq.benchmark.wire.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The durable loads over TCP with {@link SlowSyncs}. Throughput should grow in line with the sessions. */
public final class SlowDiskSuite extends CaseSuite {
    private static final List<Case> ONE_BY_ONE = Stream.<Function<Integer, Case>>of(
                    pairs -> Case.persistent("persistent-" + pairs).pairs(pairs),
                    pairs -> Case.strict("strict-" + pairs).pairs(pairs))
            .flatMap(kind -> Stream.of(1, 4, 16, 64).map(kind))
            .toList();
    private static final List<Case> CASES = Stream.concat(
                    ONE_BY_ONE.stream(), Stream.of(Case.transacted("transacted-100")))
            .toList();

    public SlowDiskSuite(Options options) {
        super(options, CASES);
    }

    @Override
    public String name() {
        return family() + "-tcp";
    }

    @Override
    public String family() {
        return "slow-disk";
    }

    @Override
    public List<String> variants() {
        return Stream.of(Variant.values()).map(Variant::label).toList();
    }

    /** Artemis's journals and timeouts differ most in how they share a sync. */
    @Override
    protected boolean runsUnasked(Variant variant) {
        return variant != Variant.ACTIVEMQ;
    }

    @Override
    public String legend() {
        return """
                Messages a second, with every sync slowed to 2 ms. Each peer shows the best of its variants.
                The limit is a bare group commit with as many callers as the row has producers.
                """;
    }

    @Override
    public void run(String label, Path directory, Table table) throws IOException, InterruptedException {
        Variant variant = Variant.labelled(label);
        Class<?> main = variant == Variant.LIMITS ? Limits.class : Run.class;
        new Rig(SlowSyncs.install(options), Link.TCP, chosen.size())
                .run(variant, main, directory, table.column(variant.column));
    }

    /** The JVM of one variant's clients. */
    public static final class Run {
        private Run() {}

        public static void main(String[] arguments) {
            CaseClients.inChild(arguments, clients -> {
                Map<Case, Gauge> gauges = clients.warmUp(CASES);
                // Only now, since a cold broker could be slow enough by itself.
                SlowSyncs.prove(
                        new Driver(clients.provider, Case.persistent("proof")).timeSends(SlowSyncs.PROOF_MESSAGES));
                clients.report(gauges);
            });
        }
    }

    /** The JVM that times the bare group commit. */
    public static final class Limits {
        private Limits() {}

        public static void main(String[] arguments) {
            ChildJvm.exitAfter(() -> report(new Options(System.getProperties())));
        }

        private static void report(Options options) throws Exception {
            try (BareGroupCommit log =
                    new BareGroupCommit(ChildJvm.dataDirectory().resolve("records"))) {
                SlowSyncs.prove(log.load(1).trial(SlowSyncs.PROOF_MESSAGES));
                for (Case load : options.chosen("rows", ONE_BY_ONE, Case::name)) {
                    Gauge gauge = new Gauge(load.name(), log.load(load.producers()));
                    ChildJvm.report(
                            load.name(),
                            gauge.measure(options.briefMeasuringTime()).perSecond());
                }
            }
        }
    }
}

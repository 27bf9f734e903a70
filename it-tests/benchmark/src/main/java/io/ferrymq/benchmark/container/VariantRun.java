package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.measure.BareGroupCommit;
import io.ferrymq.benchmark.measure.Gauge;
import io.ferrymq.benchmark.measure.Load;
import io.ferrymq.benchmark.peers.Tuning;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The child JVM of one variant: warms up on all the chosen rows, and then measures each. */
public final class VariantRun {
    /** The bare group commit has little code to compile. */
    private static final Duration DISK_WARM_UP = Duration.ofSeconds(2);

    private final Options options = new Options(System.getProperties());
    private final Variant variant;

    private VariantRun(Variant variant) {
        this.variant = variant;
    }

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            new VariantRun(Variant.labelled(arguments[0])).run();
            return null;
        });
    }

    private void run() throws Exception {
        switch (variant) {
            case DISK -> measureDisk();
            case FERRY -> measure(server -> Adapter.ferry(server, options.path("ferryRar")));
            case ARTEMIS -> measure(server -> Adapter.artemis(server, Tuning.AS_IT_COMES));
            case ARTEMIS_TUNED -> measure(server -> Adapter.artemis(server, Tuning.TUNED));
            case ACTIVEMQ -> measure(server -> Adapter.activeMq(server, Tuning.AS_IT_COMES));
            case ACTIVEMQ_TUNED -> measure(server -> Adapter.activeMq(server, Tuning.TUNED));
            case OPENMQ -> measure(server -> Adapter.openMq(server, /* syncs= */ true));
            case OPENMQ_NO_SYNCS -> measure(server -> Adapter.openMq(server, /* syncs= */ false));
        }
    }

    private void measureDisk() throws Exception {
        try (BareGroupCommit log = new BareGroupCommit(ChildJvm.dataDirectory().resolve("records"))) {
            measure(row -> log.load(row.concurrency()), DISK_WARM_UP);
        }
    }

    private void measure(Adapter.Installer installer) throws Exception {
        Server server = new Server();
        Loads loads = new Loads(server, installer.installIn(server));
        measure(loads::of, options.warmUp());
    }

    private void measure(Function<Row, Load> loads, Duration warmUp) throws Exception {
        Map<Row, Gauge> gauges = new LinkedHashMap<>();
        Row.chosen(options).stream()
                .filter(variant::canRun)
                .forEach(row -> gauges.put(row, new Gauge(row.label(), loads.apply(row))));
        Gauge.warmUp(List.copyOf(gauges.values()), warmUp);
        for (Map.Entry<Row, Gauge> entry : gauges.entrySet()) {
            ChildJvm.report(
                    entry.getKey().label(),
                    entry.getValue().measure(options.measuringTime()).perSecond());
        }
    }
}

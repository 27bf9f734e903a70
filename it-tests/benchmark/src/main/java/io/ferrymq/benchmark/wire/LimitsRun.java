package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.measure.BareGroupCommit;
import io.ferrymq.benchmark.measure.BareRoundTrip;
import io.ferrymq.benchmark.measure.Gauge;
import io.ferrymq.benchmark.measure.Load;
import java.time.Duration;
import java.util.List;

/** The JVM that times a bare round trip and a bare sync, and works out the rows' limits from them. */
public final class LimitsRun {
    /** There is little code to compile. */
    private static final Duration WARM_UP = Duration.ofSeconds(1);

    private final Options options = new Options(System.getProperties());

    private LimitsRun() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            new LimitsRun().run();
            return null;
        });
    }

    private void run() throws Exception {
        try (BareGroupCommit log = new BareGroupCommit(ChildJvm.dataDirectory().resolve("records"))) {
            double roundTrips = perSecond("bare round trips", new BareRoundTrip());
            double syncs = perSecond("bare syncs", log.load(1));
            Row.chosen(options).stream()
                    .filter(Row::hasLimit)
                    .forEach(row -> ChildJvm.report(row.label(), row.waits.limitPerSecond(roundTrips, syncs)));
        }
    }

    private double perSecond(String name, Load load) throws Exception {
        Gauge gauge = new Gauge(name, load);
        Gauge.warmUp(List.of(gauge), WARM_UP);
        double perSecond = gauge.measure(options.measuringTime()).perSecond();
        ChildJvm.report(name, perSecond);
        return perSecond;
    }
}

package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.measure.BareGroupCommit;
import io.ferrymq.benchmark.measure.BareRoundTrip;
import io.ferrymq.benchmark.measure.Gauge;
import io.ferrymq.benchmark.measure.Load;

/** The JVM that times a bare round trip and a bare sync, and works out the rows' limits from them. */
public final class LimitsRun {
    private final Options options = new Options(System.getProperties());

    private LimitsRun() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> new LimitsRun().run());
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
        double perSecond = Gauge.bareRate(name, load, options.measuringTime());
        ChildJvm.report(name, perSecond);
        return perSecond;
    }
}

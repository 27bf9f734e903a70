package io.ferrymq.benchmark.bridge;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.measure.Gauge;
import java.util.List;

/** The JVM of one variant's clients: warms all three JVMs up on the chosen rows, and then measures each. */
public final class BridgeClients {
    static final String SOURCE_PORT = "sourcePort";
    static final String TARGET_PORT = "targetPort";

    private BridgeClients() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> measure(Pair.labelled(arguments[0]), new Options(System.getProperties())));
    }

    private static void measure(Pair pair, Options options) throws Exception {
        End source = End.of(pair, options.port(SOURCE_PORT));
        End target = End.of(pair, options.port(TARGET_PORT));
        List<Gauge> gauges = Row.chosen(options).stream()
                .map(row -> new Gauge(row.label(), new Crossing(source, target, row), row.minMessages))
                .toList();
        Gauge.warmUp(gauges, options.warmUp());
        ChildJvm.reportRates(gauges, options.measuringTime());
    }
}

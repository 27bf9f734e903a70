package io.ferrymq.benchmark.bridge;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.measure.Gauge;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The JVM of one variant's clients: warms all three JVMs up on the chosen rows, and then measures each. */
public final class BridgeClients {
    static final String SOURCE_PORT = "sourcePort";
    static final String TARGET_PORT = "targetPort";

    private BridgeClients() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            measure(Pair.labelled(arguments[0]), new Options(System.getProperties()));
            return null;
        });
    }

    private static void measure(Pair pair, Options options) throws Exception {
        End source = End.of(pair, Integer.parseInt(options.optional(SOURCE_PORT).orElseThrow()));
        End target = End.of(pair, Integer.parseInt(options.optional(TARGET_PORT).orElseThrow()));
        Map<Row, Gauge> gauges = new EnumMap<>(Row.class);
        for (Row row : Row.chosen(options)) {
            gauges.put(row, new Gauge(row.label(), new Crossing(source, target, row), row.minMessages));
        }
        Gauge.warmUp(List.copyOf(gauges.values()), options.warmUp());
        for (Map.Entry<Row, Gauge> entry : gauges.entrySet()) {
            ChildJvm.report(
                    entry.getKey().label(),
                    entry.getValue().measure(options.measuringTime()).perSecond());
        }
    }
}

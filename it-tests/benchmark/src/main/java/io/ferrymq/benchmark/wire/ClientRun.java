package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.measure.Gauge;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The JVM of one variant's clients: warms itself and the broker up on all the chosen rows, and then measures each. */
public final class ClientRun {
    /** The warm-up can end on any row, so the first is run again for this fraction of the time, while the disk settles. */
    private static final int SETTLING_DIVISOR = 20;

    private ClientRun() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            Options options = new Options(System.getProperties());
            measure(Rig.provider(Variant.labelled(arguments[0]), options), options);
        });
    }

    private static void measure(Provider provider, Options options) throws Exception {
        Map<Row, Gauge> gauges = new EnumMap<>(Row.class);
        for (Row row : Row.chosen(options)) {
            gauges.put(row, new Gauge(row.label(), new RowLoad(provider, row), row.minMessages));
        }
        List<Gauge> inOrder = List.copyOf(gauges.values());
        Gauge.warmUp(inOrder, options.warmUp());
        Gauge.warmUp(inOrder.subList(0, 1), options.warmUp().dividedBy(SETTLING_DIVISOR));
        for (Map.Entry<Row, Gauge> entry : gauges.entrySet()) {
            double perSecond = entry.getValue().measure(options.measuringTime()).perSecond();
            ChildJvm.report(entry.getKey().label(), perSecond * entry.getKey().unitsPerMessage());
        }
    }
}

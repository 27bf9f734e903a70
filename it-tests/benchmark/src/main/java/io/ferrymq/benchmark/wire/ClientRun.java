package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.measure.Gauge;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The JVM of one variant's clients: warms itself and the broker up on all the chosen rows, and then measures each. */
public final class ClientRun {
    /** Each row is warmed again before its turn, for this fraction of the time, since the others have run between. */
    private static final int ROW_WARM_UP_DIVISOR = 20;

    private ClientRun() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            Options options = new Options(System.getProperties());
            measure(Rig.provider(Variant.labelled(arguments[0]), options), options);
            return null;
        });
    }

    private static void measure(Provider provider, Options options) throws Exception {
        Map<Row, Gauge> gauges = new EnumMap<>(Row.class);
        for (Row row : Row.chosen(options)) {
            gauges.put(row, new Gauge(row.label(), new RowLoad(provider, row), row.minMessages));
        }
        Gauge.warmUp(List.copyOf(gauges.values()), options.warmUp());
        for (Map.Entry<Row, Gauge> entry : gauges.entrySet()) {
            Gauge.warmUp(List.of(entry.getValue()), options.warmUp().dividedBy(ROW_WARM_UP_DIVISOR));
            double perSecond = entry.getValue().measure(options.measuringTime()).perSecond();
            ChildJvm.report(entry.getKey().label(), perSecond * entry.getKey().unitsPerMessage());
        }
    }
}

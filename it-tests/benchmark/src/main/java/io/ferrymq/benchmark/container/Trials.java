package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.container.beans.SessionSenderBean;
import io.ferrymq.benchmark.measure.Gauge;
import io.ferrymq.benchmark.measure.Load;
import io.ferrymq.benchmark.slowdisk.SlowSyncs;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** In the server's JVM: warms up on all the chosen rows, and then measures each. */
final class Trials {
    private static final Row LONE_SENDER =
            new Row("proof", Row.Api.SESSION, Row.Work.SEND, SessionSenderBean.class, 1, 1);

    private Trials() {}

    static void run(Options options, Predicate<Row> canRun, Function<Row, Load> loads, Duration warmUp)
            throws Exception {
        Lineup lineup = Lineup.of(options);
        Map<Row, Gauge> gauges = new LinkedHashMap<>();
        lineup.chosen(options).stream()
                .filter(canRun)
                .forEach(row -> gauges.put(row, new Gauge(row.label(), loads.apply(row))));
        Gauge.warmUp(List.copyOf(gauges.values()), warmUp);
        if (lineup == Lineup.SLOW_DISK_PAYARA) {
            SlowSyncs.prove(loads.apply(LONE_SENDER).trial(SlowSyncs.PROOF_MESSAGES));
        }
        for (Map.Entry<Row, Gauge> entry : gauges.entrySet()) {
            ChildJvm.report(
                    entry.getKey().label(),
                    entry.getValue().measure(lineup.measuringTime(options)).perSecond());
        }
    }
}

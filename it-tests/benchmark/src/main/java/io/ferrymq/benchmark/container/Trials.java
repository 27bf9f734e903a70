package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.container.beans.SessionSenderBean;
import io.ferrymq.benchmark.measure.Gauge;
import io.ferrymq.benchmark.measure.Load;
import io.ferrymq.benchmark.slowdisk.SlowSyncs;
import java.time.Duration;
import java.util.List;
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
        List<Gauge> gauges = lineup.chosen(options).stream()
                .filter(canRun)
                .map(row -> new Gauge(row.label(), loads.apply(row)))
                .toList();
        Gauge.warmUp(gauges, warmUp);
        if (lineup == Lineup.SLOW_DISK_PAYARA) {
            SlowSyncs.prove(loads.apply(LONE_SENDER).trial(SlowSyncs.PROOF_MESSAGES));
        }
        ChildJvm.reportRates(gauges, lineup.measuringTime(options));
    }
}

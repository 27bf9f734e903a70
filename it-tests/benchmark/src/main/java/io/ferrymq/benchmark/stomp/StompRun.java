package io.ferrymq.benchmark.stomp;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.measure.BareGroupCommit;
import io.ferrymq.benchmark.measure.BareRoundTrip;
import io.ferrymq.benchmark.measure.Gauge;
import io.ferrymq.benchmark.measure.Load;
import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.benchmark.wire.Provider;
import io.ferrymq.benchmark.wire.Variant;
import java.util.ArrayList;
import java.util.List;

/** The JVM of one variant's clients, or the one that times the bare disk and network. */
public final class StompRun {
    static final String PORT = "port";
    static final String STOMP_PORT = "stompPort";
    static final String HTTP_PORT = "httpPort";

    private final Options options = new Options(System.getProperties());

    private StompRun() {}

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> {
            Variant variant = Variant.labelled(arguments[0]);
            if (variant == Variant.LIMITS) {
                new StompRun().measureLimits();
            } else {
                new StompRun().measure(variant);
            }
        });
    }

    private void measure(Variant variant) throws Exception {
        Provider provider = Provider.of(variant, Link.TCP, options.port(PORT));
        List<Gauge> gauges = new ArrayList<>();
        for (Row row : StompSuite.rowsOf(variant, options)) {
            Load load = new RowLoad(provider, options.port(STOMP_PORT), options.port(HTTP_PORT), row);
            gauges.add(new Gauge(row.label(), load, row.minMessages));
        }
        Gauge.warmUp(gauges, options.warmUp());
        ChildJvm.reportRates(gauges, options.measuringTime());
    }

    /** A lone producer waits for a round trip and then a sync. Many are held to what the disk alone allows them. */
    private void measureLimits() throws Exception {
        try (BareGroupCommit log = new BareGroupCommit(ChildJvm.dataDirectory().resolve("records"))) {
            double alone = 1 / (1 / perSecond(new BareRoundTrip()) + 1 / perSecond(log.load(1)));
            double together = perSecond(log.load(Row.HTTP_16.producers));
            for (Row row : StompSuite.rowsOf(Variant.LIMITS, options)) {
                ChildJvm.report(row.label(), row.producers == 1 ? alone : together);
            }
        }
    }

    private double perSecond(Load load) throws Exception {
        return Gauge.bareRate("limit", load, options.measuringTime());
    }
}

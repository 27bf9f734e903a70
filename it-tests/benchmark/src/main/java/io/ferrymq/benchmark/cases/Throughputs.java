package io.ferrymq.benchmark.cases;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.measure.Gauge;
import io.ferrymq.benchmark.wire.Provider;
import io.ferrymq.benchmark.wire.Rig;
import io.ferrymq.benchmark.wire.Variant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** In the clients' JVM: times cases flat out. */
public final class Throughputs {
    private final Variant variant;
    private final Options options;
    private final Provider provider;

    public Throughputs(Variant variant, Options options) throws Exception {
        this.variant = variant;
        this.options = options;
        provider = Rig.provider(variant, options);
    }

    public Provider provider() {
        return provider;
    }

    /** Warms up on those of the cases that were chosen and that the provider offers, and returns their gauges. */
    public Map<Case, Gauge> warmUp(List<Case> cases) throws Exception {
        Map<Case, Gauge> gauges = new LinkedHashMap<>();
        options.chosen("rows", cases, Case::name).stream()
                .filter(load -> load.isOfferedBy(variant))
                .forEach(load -> gauges.put(load, new Driver(provider, load).gauge()));
        Gauge.warmUp(List.copyOf(gauges.values()), options.warmUp());
        return gauges;
    }

    /** Warms up, and then times each. */
    public void report(List<Case> cases) throws Exception {
        for (Map.Entry<Case, Gauge> entry : warmUp(cases).entrySet()) {
            ChildJvm.report(
                    entry.getKey().name(),
                    entry.getValue().measure(options.briefMeasuringTime()).perSecond());
        }
    }
}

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

/** The JVM of one variant's clients, as they run cases. */
public final class CaseClients {
    /** What a child JVM does once it can reach its broker. */
    @FunctionalInterface
    public interface Work {
        void doWith(CaseClients clients) throws Exception;
    }

    public final Options options = new Options(System.getProperties());
    public final Variant variant;
    public final Provider provider;

    private CaseClients(Variant variant) throws Exception {
        this.variant = variant;
        provider = Rig.provider(variant, options);
    }

    /** Is the main method of a JVM that a {@link Rig} started. */
    public static void inChild(String[] arguments, Work work) {
        ChildJvm.exitAfter(() -> work.doWith(new CaseClients(Variant.labelled(arguments[0]))));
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
        report(warmUp(cases));
    }

    public void report(Map<Case, Gauge> gauges) throws Exception {
        ChildJvm.reportRates(gauges.values(), options.briefMeasuringTime());
    }
}

package io.ferrymq.benchmark.container;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Scraper;
import io.ferrymq.benchmark.measure.BareGroupCommit;
import io.ferrymq.benchmark.peers.Tuning;
import java.time.Duration;
import java.util.Map;

/** The child JVM of one variant in Payara. */
public final class VariantRun {
    /** The bare group commit has little code to compile. */
    private static final Duration DISK_WARM_UP = Duration.ofSeconds(2);

    private final Options options = new Options(System.getProperties());
    private final Variant variant;

    private VariantRun(Variant variant) {
        this.variant = variant;
    }

    public static void main(String[] arguments) {
        ChildJvm.exitAfter(() -> new VariantRun(Variant.labelled(arguments[0])).run());
    }

    private void run() throws Exception {
        switch (variant) {
            case DISK -> measureDisk();
            case SERVER -> measure(Adapter::idle);
            case FERRY -> measure(server -> Adapter.ferry(server, options.path("ferryRar"), Map.of()));
            case FERRY_SCRAPED -> measureScraped();
            case ARTEMIS -> measure(server -> Adapter.artemis(server, Tuning.AS_IT_COMES));
            case ARTEMIS_TUNED -> measure(server -> Adapter.artemis(server, Tuning.TUNED));
            case ACTIVEMQ -> measure(server -> Adapter.activeMq(server, Tuning.AS_IT_COMES));
            case ACTIVEMQ_TUNED -> measure(server -> Adapter.activeMq(server, Tuning.TUNED));
            case OPENMQ -> measure(server -> Adapter.openMq(server, /* syncs= */ true));
            case OPENMQ_NO_SYNCS -> measure(server -> Adapter.openMq(server, /* syncs= */ false));
        }
    }

    private void measureScraped() throws Exception {
        try (Scraper scraper = new Scraper()) {
            measure(server -> {
                Adapter adapter = Adapter.ferry(server, options.path("ferryRar"), Map.of("http", scraper.address()));
                scraper.start();
                return adapter;
            });
        }
    }

    private void measureDisk() throws Exception {
        try (BareGroupCommit log = new BareGroupCommit(ChildJvm.dataDirectory().resolve("records"))) {
            Trials.run(options, variant::canRun, row -> log.load(row.concurrency()), DISK_WARM_UP);
        }
    }

    private void measure(Adapter.Installer installer) throws Exception {
        Server server = new Server();
        Adapter adapter = installer.installIn(server);
        server.prepareFor(adapter);
        Loads loads = new Loads(row -> server.activate(row, adapter));
        Trials.run(options, variant::canRun, loads::of, options.warmUp());
    }
}

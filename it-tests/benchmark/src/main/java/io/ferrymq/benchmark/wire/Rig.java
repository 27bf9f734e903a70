package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.peers.KeyPair;
import io.ferrymq.benchmark.peers.Libaio;
import io.ferrymq.benchmark.peers.Link;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjDoubleConsumer;

/**
 * The JVMs of one variant: its clients', and unless it is embedded, its broker's.
 *
 * @param rows how many rows the clients will time
 */
public record Rig(Options options, Link link, int rows) {
    private static final String LINK = "link";
    private static final String PORT = "port";
    private static final String BROKER_DATA = "brokerData";

    /** In the clients' JVM: how they reach the broker. */
    public static Link link(Options options) {
        return Link.valueOf(options.required(LINK));
    }

    /** In the clients' JVM: the factories for the broker, which is started here if it is embedded. */
    public static Provider provider(Variant variant, Options options) throws Exception {
        Link link = link(options);
        if (link != Link.EMBEDDED) {
            return Provider.of(variant, link, options.port(PORT));
        }
        Path data = ChildJvm.dataDirectory().resolve("broker");
        if (variant != Variant.FERRY) {
            PeerRun.serve(variant, link, data);
        }
        return Provider.embedded(variant, data);
    }

    /** In the clients' JVM: where a broker in its own process keeps its data. */
    public static Path brokerData(Options options) {
        return options.path(BROKER_DATA);
    }

    /** Runs the clients' main class, and passes on each result as it comes. */
    public void run(Variant variant, Class<?> main, Path directory, ObjDoubleConsumer<String> results)
            throws IOException, InterruptedException {
        if (link == Link.EMBEDDED || variant == Variant.LIMITS) {
            List<String> flags = List.of(Libaio.unpackInto(options.path("directory")));
            clients(variant, options, directory).run(main, flags, options.timeLimit(rows), results);
            return;
        }
        Optional<KeyPair> key = link == Link.TLS
                ? Optional.of(KeyPair.generate(directory.resolveSibling("key.p12")))
                : Optional.empty();
        try (BrokerProcess broker =
                new BrokerProcess(variant, options, ChildJvm.AMPLE_HEAP, directory.resolve("broker"), key)) {
            runClients(
                    variant,
                    main,
                    broker,
                    directory,
                    key.map(KeyPair::clientFlags).orElse(List.of()),
                    results);
        }
    }

    void runClients(
            Variant variant,
            Class<?> main,
            BrokerProcess broker,
            Path directory,
            List<String> flags,
            ObjDoubleConsumer<String> results)
            throws IOException, InterruptedException {
        Options reach = options.with(PORT, broker.awaitPort()).with(BROKER_DATA, broker.dataDirectory());
        clients(variant, reach, directory.resolve("client")).run(main, flags, options.timeLimit(rows), results);
    }

    private ChildJvm clients(Variant variant, Options theirs, Path directory) {
        return new ChildJvm(variant.label(), theirs.with(LINK, link), directory, ChildJvm.classPathWithFerry(options));
    }
}

package io.ferrymq.benchmark.bridge;

import io.ferrymq.benchmark.ChildJvm;
import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Suite;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.wire.BrokerProcess;
import io.ferrymq.benchmark.wire.Variant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows across a bridge. Each variant has three JVMs: the source's broker, the target's, and their clients. */
public final class BridgeSuite implements Suite {
    private static final double TARGET = 2;

    /** Smaller than in the other suites, so that with the clients' they fit into 10 GiB. */
    private static final List<String> BROKER_HEAP = List.of("-Xms3g", "-Xmx3g", "-XX:+AlwaysPreTouch");

    private final Options options;
    private final List<Row> rows;

    public BridgeSuite(Options options) {
        this.options = options;
        rows = Row.chosen(options);
    }

    @Override
    public String name() {
        return "bridge";
    }

    @Override
    public List<String> rows() {
        return Row.labels();
    }

    @Override
    public List<String> variants() {
        return Stream.of(Pair.values()).map(Pair::label).toList();
    }

    @Override
    public boolean hasWorkFor(String variant) {
        return !rows.isEmpty() && Pair.labelled(variant).like.canRunHere(options);
    }

    @Override
    public Table emptyTable() {
        Table table = new Table();
        rows.forEach(row -> table.addRow(row.label(), TARGET));
        return table;
    }

    @Override
    public String legend() {
        return "Messages a second. Artemis shows the best of its variants.\n" + Variant.noteOnLeftOut(options);
    }

    @Override
    public void run(String label, Path directory, Table table) throws IOException, InterruptedException {
        Pair pair = Pair.labelled(label);
        try (BrokerProcess target = start(pair, directory, OptionalInt.empty())) {
            int targetPort = target.awaitPort();
            try (BrokerProcess source = start(pair, directory, OptionalInt.of(targetPort))) {
                Options ports = options.with(BridgeClients.SOURCE_PORT, source.awaitPort())
                        .with(BridgeClients.TARGET_PORT, targetPort);
                new ChildJvm(label, ports, directory.resolve("client"), ChildJvm.classPathWithFerry(options))
                        .run(
                                BridgeClients.class,
                                List.of(),
                                options.timeLimit(rows.size()),
                                table.column(pair.like.column));
            }
        }
    }

    /** Starts the source if there is a target's port to forward to, and otherwise the target. */
    private BrokerProcess start(Pair pair, Path directory, OptionalInt targetPort) throws IOException {
        List<String> arguments;
        if (pair != Pair.FERRY) {
            arguments = List.of(ArtemisEnd.class.getName(), pair.label(), Integer.toString(targetPort.orElse(0)));
        } else if (targetPort.isPresent()) {
            arguments = List.of(
                    "--config", writeBridge(directory, targetPort.getAsInt()).toString());
        } else {
            arguments = List.of();
        }
        Path own = directory.resolve(targetPort.isPresent() ? "source" : "target");
        return new BrokerProcess(pair.like, options, BROKER_HEAP, own, arguments);
    }

    private static Path writeBridge(Path directory, int targetPort) throws IOException {
        String queues = Row.labels().stream().map(name -> "queue:" + name).collect(Collectors.joining(", "));
        return Files.write(
                directory.resolve("ferry.properties"),
                List.of("bridge.target.url = ferry://127.0.0.1:" + targetPort, "bridge.target.push = " + queues));
    }
}

package io.ferrymq.benchmark.wire;

import io.ferrymq.benchmark.Options;
import io.ferrymq.benchmark.Suite;
import io.ferrymq.benchmark.Table;
import io.ferrymq.benchmark.peers.Link;
import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some rows of the {@link WireSuite}, on Ferry's three nodes and on Artemis's primary with its replicating backup. */
public final class ClusterSuite implements Suite {
    private static final List<Row> ROWS =
            List.of(Row.PERSISTENT_1, Row.PERSISTENT_16, Row.STRICT_16, Row.TRANSACTED_100, Row.XA_RELAY, Row.LARGE);
    private static final List<Variant> VARIANTS =
            List.of(Variant.FERRY, Variant.ARTEMIS, Variant.ARTEMIS_NIO, Variant.ARTEMIS_ASYNCIO);
    private static final List<String> HEAP = List.of("-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch");
    private static final List<String> NODES = List.of("a", "b", "c");
    private static final Pattern FOUNDER_LEADS = Pattern.compile("Node a leads");

    private final Options options;
    private final List<Row> rows;

    public ClusterSuite(Options options) {
        this.options = options;
        rows = options.chosen("rows", ROWS, Row::label);
    }

    @Override
    public String name() {
        return "cluster";
    }

    @Override
    public List<String> rows() {
        return ROWS.stream().map(Row::label).toList();
    }

    @Override
    public List<String> variants() {
        return VARIANTS.stream().map(Variant::label).toList();
    }

    @Override
    public boolean hasWorkFor(String variant) {
        return !rows.isEmpty() && Variant.labelled(variant).canRunHere(options);
    }

    @Override
    public Table emptyTable() {
        Table table = new Table();
        rows.forEach(row -> table.addRow(row.label(), 1));
        return table;
    }

    @Override
    public String legend() {
        return "Messages a second, and MB for large. Artemis shows the best of its variants.\n";
    }

    @Override
    public void run(String label, Path directory, Table table) throws IOException, InterruptedException {
        Variant variant = Variant.labelled(label);
        List<BrokerProcess> brokers = new ArrayList<>();
        try {
            for (List<String> arguments : variant == Variant.FERRY ? ferryNodes() : artemisPair(variant)) {
                Path own = directory.resolve("broker-" + brokers.size());
                brokers.add(new BrokerProcess(variant, options, HEAP, own, arguments));
            }
            BrokerProcess first = brokers.get(0);
            if (variant == Variant.FERRY) {
                first.awaitOutput(FOUNDER_LEADS);
            }
            Options chosen = options.with("rows", rows.stream().map(Row::label).collect(Collectors.joining(",")));
            new Rig(chosen, Link.TCP, rows.size())
                    .runClients(variant, ClientRun.class, first, directory, List.of(), table.column(variant.column));
        } finally {
            for (BrokerProcess broker : brokers) {
                broker.close();
            }
        }
    }

    private static List<List<String>> ferryNodes() {
        String peers = NODES.stream().map(name -> name + "=" + freeAddress()).collect(Collectors.joining(","));
        return NODES.stream()
                .map(name -> List.of("--node", name, "--peers", peers, "--listen", freeAddress()))
                .toList();
    }

    private static List<List<String>> artemisPair(Variant variant) {
        String primary = freeAddress();
        String backup = freeAddress();
        return Stream.of(ReplicatingArtemis.PRIMARY, "backup")
                .map(role -> List.of(ReplicatingArtemis.class.getName(), variant.label(), role, primary, backup))
                .toList();
    }

    private static String freeAddress() {
        return Loopback.ADDRESS + ":" + Loopback.freePort();
    }
}

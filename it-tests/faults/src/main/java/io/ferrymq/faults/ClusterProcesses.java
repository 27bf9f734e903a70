package io.ferrymq.faults;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The real processes of a replicated broker. Used by one thread at a time. */
public final class ClusterProcesses implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Path root;
    private final List<String> options;
    private final List<NodeProcess> nodes = new ArrayList<>();

    /** Starts nothing yet. Each node has the folder of its name in the root, and all have these options. */
    public ClusterProcesses(Path root, List<Site> sites, String... options) {
        this.root = root;
        this.options = List.of(options);
        sites.forEach(site -> nodes.add(NodeProcess.of(site, root.resolve(site.name()), sites, this.options)));
    }

    /** Has the nodes a, b and c. */
    public static ClusterProcesses onLoopback(Path root, String... options) {
        return new ClusterProcesses(
                root, Stream.of("a", "b", "c").map(Site::onLoopback).toList(), options);
    }

    /** Starts the nodes that are not running. */
    public ClusterProcesses start() throws IOException {
        for (NodeProcess node : nodes) {
            if (!node.process().isAlive()) {
                node.process().start();
            }
        }
        return this;
    }

    /** Starts one more, which waits until it is added. */
    public NodeProcess startAnother(Site site) throws IOException {
        List<Site> peers = Stream.concat(nodes.stream().map(NodeProcess::site), Stream.of(site))
                .toList();
        NodeProcess node = NodeProcess.of(site, root.resolve(site.name()), peers, options);
        nodes.add(node);
        node.process().start();
        return node;
    }

    public List<NodeProcess> nodes() {
        return List.copyOf(nodes);
    }

    public List<NodeProcess> allBut(NodeProcess one) {
        return nodes.stream().filter(node -> !node.equals(one)).toList();
    }

    public String url() {
        return nodes.stream().map(node -> node.site().listen()).collect(Collectors.joining(",", "ferry://", ""));
    }

    public NodeProcess awaitLeader() {
        return awaitLeaderAmong(nodes);
    }

    public NodeProcess awaitLeaderAmong(List<NodeProcess> candidates) {
        for (Instant deadline = Instant.now().plus(PATIENCE); Instant.now().isBefore(deadline); ) {
            Optional<NodeProcess> leader = candidates.stream()
                    .filter(node -> node.statusOf("/leader") == HttpURLConnection.HTTP_OK)
                    .findFirst();
            if (leader.isPresent()) {
                return leader.get();
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
        throw new IllegalStateException("No node took the lead.\n" + output());
    }

    /** Returns all that the nodes have printed and logged. */
    public String output() {
        return nodes.stream()
                .map(node -> "Node " + node.name() + ":\n" + node.process().output())
                .collect(Collectors.joining("\n"));
    }

    /** Prints the logs, which go to the test's report. */
    @Override
    public void close() {
        nodes.forEach(node -> node.process().kill());
        System.out.println(output());
    }
}

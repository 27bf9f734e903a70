package io.ferrymq.behaviour.crash;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.cluster.Operator;
import io.ferrymq.faults.ClusterProcesses;
import io.ferrymq.faults.Namespaces;
import io.ferrymq.faults.NodeProcess;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.XAJMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Has three nodes carry the {@link Load} through random faults, and audits it. Owned by the main thread. */
final class ClusterChaos {
    private static final String USER = "ferry";
    private static final String PASSWORD = "open sesame";
    private static final String LOG_IN = "?user=ferry&password=open%20sesame";

    /** The fault that leaves this many in the deck lasts until the log has moved on, so the next ones meet a copy. */
    private static final int LONG_FAULT = 5;

    private final Random random;
    private final ClusterProcesses cluster;
    private final Namespaces network;
    private final Clients clients;
    private final Ballast ballast;
    private final List<ClusterFault> deck = new ArrayList<>();

    private ClusterChaos(
            Random random, ClusterProcesses cluster, Namespaces network, Clients clients, Ballast ballast) {
        this.random = random;
        this.cluster = cluster;
        this.network = network;
        this.clients = clients;
        this.ballast = ballast;
    }

    /** Takes a folder, the number of faults and a seed. */
    public static void main(String[] arguments) {
        try {
            run(Path.of(arguments[0]), Integer.parseInt(arguments[1]), new Random(Long.parseLong(arguments[2])));
        } catch (Throwable failure) {
            Load.fail(failure);
        }
    }

    private static void run(Path root, int faults, Random random) throws Exception {
        try (Namespaces network = new Namespaces();
                ClusterProcesses cluster = new ClusterProcesses(
                                root,
                                List.of(network.add("a"), network.add("b"), network.add("c")),
                                "--config",
                                configIn(root).toString())
                        .start();
                FerryConnectionFactory factory = new FerryConnectionFactory(cluster.url() + LOG_IN);
                Clients clients = new Clients(20, role -> cluster.url() + LOG_IN)) {
            cluster.awaitLeader();
            try (XAJMSContext manager = factory.createXAContext()) {
                Clients.prepare(manager);
            }
            Ballast ballast = new Ballast(factory);
            ballast.load();
            clients.start();
            ClusterChaos chaos = new ClusterChaos(random, cluster, network, clients, ballast);
            for (int fault = 1; fault <= faults; fault++) {
                chaos.suffer(fault);
            }
            clients.killOldest();
            ballast.turnOver(1);
            // Each fault can end a listener's connection twice: when it strikes, and when it ends.
            String summary = clients.verify(factory, 2 * faults + 1);
            System.out.println(faults + " faults: " + summary + "; " + clients.audit.verifyOrder() + " in order");
        }
    }

    private static Path configIn(Path root) throws IOException {
        Path config = Files.writeString(root.resolve("ferry.properties"), """
                users = %s
                peerUser = %s
                peerPassword = %s
                allowPlainText = true
                memoryBudget = 1MiB
                """.formatted(
                        Files.createFile(root.resolve("users.properties")), USER, PASSWORD));
        Operator.addUser(config, USER, PASSWORD, "--send=#", "--consume=#", "--administer=#");
        return config;
    }

    /** The next fault may strike a node that is still catching up, unless that could leave no majority for good. */
    private void suffer(int number) throws IOException {
        if (deck.isEmpty()) {
            Collections.addAll(deck, ClusterFault.values());
            Collections.shuffle(deck, random);
        }
        ClusterFault fault = deck.remove(0);
        NodeProcess leader = cluster.awaitLeader();
        NodeProcess victim =
                random.nextInt(3) > 0 ? leader : cluster.allBut(leader).get(random.nextInt(2));
        assertThat(cluster.nodes()).allMatch(node -> node.process().isAlive(), "runs");
        clients.awaitProgress(random.nextInt(1, 300));
        System.out.printf(
                "%tT fault %d: %s of %s, while %s leads%n",
                System.currentTimeMillis(), number, fault, victim.name(), leader.name());
        fault.strike(victim, cluster, network);
        if (fault != ClusterFault.BLACKOUT && random.nextInt(5) > 0) {
            // More than clients can have fetched beforehand, so the others must have carried on.
            clients.awaitProgress(random.nextInt(200, 600));
        }
        if (deck.size() == LONG_FAULT && fault != ClusterFault.BLACKOUT) {
            ballast.outrunTheLog();
        }
        fault.end(victim, cluster, network);
        if (fault == ClusterFault.LOSE_DISK) {
            eventually(() -> assertThat(victim.statusOf("/health")).isEqualTo(200));
            Operator.awaitAllWell(cluster.url() + LOG_IN);
        }
    }
}

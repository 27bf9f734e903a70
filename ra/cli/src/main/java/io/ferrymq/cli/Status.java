package io.ferrymq.cli;

import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.Health;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.admin.Overview;
import io.ferrymq.protocol.link.BrokerException;
import picocli.CommandLine.Command;

/** Shows the broker as a whole. */
@Command(
        name = "status",
        description = {
            "Shows the broker's health, messages, disk and memory.",
            "Exits with 1 if the broker refuses producers, or has stopped to protect its data."
        },
        footer = {"  ferry status", "  ferry status --url ferrys://broker.example.com --user operator --json"})
final class Status extends AdminCommand {
    @Override
    void run(Administration broker) throws BrokerException {
        Overview overview = broker.overview();
        format.print(overview, factsOf(overview));
        if (overview.health().verdict() == Health.Verdict.FAILING) {
            throw new CommandFailure(
                    Exit.FAILED, String.join(" ", overview.health().findings()));
        }
    }

    private Facts factsOf(Overview broker) {
        Facts facts = new Facts()
                .add("Broker", connector.url(terminal()))
                .add("Health", Units.word(broker.health().verdict()));
        broker.health().findings().forEach(finding -> facts.add("Finding", finding));
        for (NodeInfo node : broker.nodes()) {
            facts.add("Node " + node.name(), Units.word(node.role()) + ", lag " + node.lag());
        }
        Overview.Disk disk = broker.disk();
        Overview.Memory memory = broker.memory();
        return facts.add("Up for", Units.time(broker.now() - broker.startedAt()))
                .add(
                        "Destinations",
                        Units.count(broker.queues(), "queue") + ", "
                                + Units.count(broker.subscriptions(), "subscription") + ", " + broker.paused()
                                + " paused")
                .add(
                        "Clients",
                        Units.count(broker.connections(), "connection") + ", "
                                + Units.count(broker.consumers(), "consumer") + ", "
                                + Units.count(broker.beans(), "bean"))
                .add("Bridges", bridgesOf(broker))
                .addMessages(broker.depth(), broker.inFlight(), broker.delayed(), broker.bytes())
                .add("Dead letters", broker.deadLetters())
                .addTraffic(broker.traffic())
                .add(
                        "Transactions",
                        broker.preparedBranches() + " prepared, " + broker.heuristicBranches() + " heuristic")
                .add(
                        "Disk",
                        Units.bytes(disk.usedBytes()) + " used, of which " + Units.bytes(disk.liveBytes()) + " live; "
                                + Units.bytes(disk.freeBytes()) + " free")
                .add("Bodies in memory", share(memory.bodyBytes(), memory.memoryBudget()))
                .add("Index", share(memory.indexBytes(), memory.indexLimit()))
                .add("Heap", share(memory.heapBytes(), memory.maxHeapBytes()));
    }

    private static String bridgesOf(Overview broker) {
        return broker.bridgeRoutes() == 0
                ? ""
                : Units.count(broker.bridgeRoutes(), "route") + ", " + broker.bridgeRoutesDown() + " down";
    }

    private static String share(long used, long limit) {
        return Units.bytes(used) + " of " + Units.bytes(limit);
    }
}

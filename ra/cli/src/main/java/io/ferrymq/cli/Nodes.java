package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Table;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.link.BrokerException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Lists and changes the nodes of a replicated broker. */
@Command(
        name = "nodes",
        description = {
            "Lists the nodes of a replicated broker, changes them, or hands over the lead.",
            "Start a new node first, with itself among its peers. Adding it returns once it has caught up."
        },
        footer = {
            "  ferry nodes --url ferry://10.0.0.1,10.0.0.2,10.0.0.3",
            "  ferry nodes add d=10.0.0.4:7264",
            "  ferry nodes remove d",
            "  ferry nodes replace c d=10.0.0.4:7264",
            "  ferry nodes handover [ID]"
        })
final class Nodes extends AdminCommand {
    private static final Duration HAND_OVER_PATIENCE = Duration.ofSeconds(10);

    enum Action {
        LIST(0, 0, "nothing more"),
        ADD(1, 1, "ID=HOST:PORT"),
        REMOVE(1, 1, "the node's ID"),
        REPLACE(2, 2, "the old node's ID, and the new one's ID=HOST:PORT"),
        HANDOVER(0, 1, "the new leader's ID, or nothing");

        private final int fewest;
        private final int most;
        private final String takes;

        Action(int fewest, int most, String takes) {
            this.fewest = fewest;
            this.most = most;
            this.takes = takes;
        }

        @Override
        public String toString() {
            return Units.word(this);
        }
    }

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "ACTION",
            description = "One of ${COMPLETION-CANDIDATES}. Default: list")
    private Action action = Action.LIST;

    @Parameters(index = "1..*", paramLabel = "NODE", description = "ID for a member, and ID=HOST:PORT for a new node.")
    private List<String> named = List.of();

    private static Table<NodeInfo> table() {
        return new Table<NodeInfo>()
                .text("NODE", NodeInfo::name)
                .text("ADDRESS", NodeInfo::address)
                .text("ROLE", node -> Units.word(node.role()))
                .number("LAG", NodeInfo::lag)
                .text("PROBLEM", NodeInfo::problem);
    }

    @Override
    void checkOptions() {
        if (named.size() < action.fewest || named.size() > action.most || named.contains("")) {
            throw CommandFailure.mistake("'nodes " + action + "' takes " + action.takes + ".");
        }
    }

    @Override
    void run(Administration broker) throws BrokerException {
        switch (action) {
            case ADD -> broker.changeNodes("", named.get(0));
            case REMOVE -> broker.changeNodes(named.get(0), "");
            case REPLACE -> broker.changeNodes(named.get(0), named.get(1));
            case HANDOVER -> handOver(broker, named.isEmpty() ? "" : named.get(0));
            case LIST -> {}
        }
        format.print(broker.nodes(), table(), "This broker is not replicated.");
    }

    private static void handOver(Administration broker, String successor) throws BrokerException {
        String old = leaderOf(broker);
        try {
            broker.handOver(successor);
        } catch (BrokerException e) {
            // The old leader may close the connection before it has answered.
            if (e.reason() != BrokerException.Reason.OUTCOME_UNKNOWN) {
                throw e;
            }
        }
        Instant deadline = Instant.now().plus(HAND_OVER_PATIENCE);
        for (String now = leaderOf(broker);
                successor.isEmpty() ? now.equals(old) : !now.equalsIgnoreCase(successor);
                now = leaderOf(broker)) {
            if (Instant.now().isAfter(deadline)) {
                throw new CommandFailure(Exit.FAILED, "Node " + now + " leads. The nodes' logs say why.");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
        }
    }

    /** The connection follows the lead, so the node that answers is the leader. */
    private static String leaderOf(Administration broker) throws BrokerException {
        return broker.nodes().stream()
                .filter(NodeInfo::self)
                .map(NodeInfo::name)
                .findAny()
                .orElse("");
    }
}

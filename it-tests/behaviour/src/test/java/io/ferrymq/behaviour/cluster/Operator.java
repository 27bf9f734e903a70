package io.ferrymq.behaviour.cluster;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.DirectLinks;
import io.ferrymq.faults.BrokerProcess;
import io.ferrymq.faults.Programs;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Link;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Looks at a cluster, and gives it commands. */
public final class Operator {
    private Operator() {}

    /** Waits until every node is a member that has caught up with what the leader had just now. */
    public static void awaitAllWell(String url) {
        eventually(() -> {
            try {
                assertThat(nodes(url)).allMatch(node -> node.isWell() && node.lag() < 100);
            } catch (BrokerException e) {
                throw new AssertionError(e);
            }
        });
    }

    static List<NodeInfo> nodes(String url) throws BrokerException {
        try (Link link = DirectLinks.open(url)) {
            return Administration.of(link).nodes();
        }
    }

    /** Adds a user to the file of users that this configuration names. Each right is an option, such as {@code --send=#}. */
    public static void addUser(Path config, String name, String password, String... rights) throws IOException {
        ProcessBuilder command = BrokerProcess.command("user", "add", name, "--config", config.toString());
        command.command().addAll(List.of(rights));
        command.environment().put("FERRY_PASSWORD", password);
        Programs.run(command);
    }

    /** Returns what the command printed, or throws with it. */
    static String run(String url, String... words) throws IOException {
        ProcessBuilder command = BrokerProcess.command(words);
        command.environment().put("FERRY_URL", url);
        return Programs.run(command);
    }
}

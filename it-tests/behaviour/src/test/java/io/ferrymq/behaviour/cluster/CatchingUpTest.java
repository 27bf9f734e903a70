package io.ferrymq.behaviour.cluster;

import static io.ferrymq.behaviour.fixture.Texts.numbered;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.faults.NodeProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Nodes that come back with less than the others. Each is then made the leader, to show what it holds. */
@EnabledIfSystemProperty(named = ClusterFixture.SLOW, matches = ".*")
class CatchingUpTest extends ClusterFixture {
    private static final int MIB = 1 << 20;

    @Test
    void aNodeThatWasAwayForLongTakesACopyAndTheRaftLogStaysBounded() throws Exception {
        NodeProcess leader = cluster.start().awaitLeader();
        NodeProcess away = cluster.allBut(leader).get(0);
        send(numbered(100));
        Operator.awaitAllWell(cluster.url());
        away.process().terminate();
        assertThat(drain()).hasSize(100);
        Path oldestSegment = raftSegmentsOf(leader).get(0);
        List<String> bulk = numbered(20, MIB);
        eventually(() -> {
            send(bulk);
            assertThat(drain()).isEqualTo(bulk);
            assertThat(raftSegmentsOf(leader)).noneMatch(file -> startOf(file) <= startOf(oldestSegment));
        });
        send(bulk);

        away.process().start();
        handOverTo(away);

        assertThat(drain()).isEqualTo(bulk);
        assertThat(away.process().output().split("takes a copy", -1)).hasSizeGreaterThan(2);
    }

    @Test
    void aFounderThatHasLostItsDiskRejoinsAndFoundsNothing() throws Exception {
        NodeProcess founder = cluster.start().awaitLeader();
        send(numbered(100));
        founder.loseDisk();
        founder.process().start();
        eventually(() -> assertThat(founder.statusOf("/health")).isEqualTo(200));
        handOverTo(founder);
        assertThat(drain()).isEqualTo(numbered(100));
    }

    @Test
    void aTornWriteOnEveryNodeIsSetAsideButDamageStopsANode() throws Exception {
        cluster.start().awaitLeader();
        send(List.of("confirmed"));
        Operator.awaitAllWell(cluster.url());
        cluster.nodes().forEach(node -> node.process().kill());
        for (NodeProcess node : cluster.nodes()) {
            Path open = openSegmentOf(node);
            byte[] bytes = Files.readAllBytes(open);
            int end = bytes.length;
            while (bytes[end - 1] == 0) {
                end--;
            }
            // A later sector of a write has arrived, and its first has not.
            bytes[end + 2000] = 1;
            Files.write(open, bytes);
        }
        NodeProcess damaged = cluster.allBut(cluster.start().awaitLeader()).get(0);
        assertThat(drain()).containsExactly("confirmed");
        assertThat(cluster.nodes()).allMatch(node -> node.process().output().contains("was torn"));

        Operator.awaitAllWell(cluster.url());
        damaged.process().kill();
        Path open = openSegmentOf(damaged);
        byte[] bytes = Files.readAllBytes(open);
        bytes[20] ^= 1;
        Files.write(open, bytes);
        assertThatThrownBy(() -> damaged.process().start()).hasMessageContaining(open.toString(), "checksum");
    }

    private static Path openSegmentOf(NodeProcess node) throws IOException {
        return raftSegmentsOf(node).stream()
                .filter(file -> file.toString().contains("inprogress"))
                .findAny()
                .orElseThrow();
    }

    private static List<Path> raftSegmentsOf(NodeProcess node) throws IOException {
        try (Stream<Path> files = Files.list(node.data().resolve("cluster"))) {
            Path group = files.filter(Files::isDirectory).findAny().orElseThrow();
            try (Stream<Path> log = Files.list(group.resolve("current"))) {
                return log.filter(file -> file.getFileName().toString().startsWith("log_"))
                        .toList();
            }
        }
    }

    private static long startOf(Path segment) {
        return Long.parseLong(segment.getFileName().toString().replaceFirst("\\D+(\\d+).*", "$1"));
    }
}

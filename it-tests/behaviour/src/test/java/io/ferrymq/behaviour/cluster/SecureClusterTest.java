package io.ferrymq.behaviour.cluster;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.security.Identity;
import io.ferrymq.faults.NodeProcess;
import io.ferrymq.faults.Site;
import io.ferrymq.jms.FerryConnectionFactory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Nodes with TLS and users. The file is read when a node starts, so each can be given another. */
@EnabledIfSystemProperty(named = ClusterFixture.SLOW, matches = ".*")
class SecureClusterTest extends ClusterFixture {
    private static final String PASSWORD = "between-nodes";

    @Override
    String[] options() {
        return new String[] {"--config", config().toString()};
    }

    @Test
    void onlyANodeWithATrustedCertificateAndAnAdministratorsPasswordIsHeard() throws Exception {
        Identity ours = Identity.make(root, "ours", "ip:127.0.0.1");
        configure(ours, "node", PASSWORD);
        Operator.addUser(config(), "node", PASSWORD, "--administer=#", "--send=#", "--consume=#");
        Operator.addUser(config(), "sender", PASSWORD, "--send=#");
        cluster.start();
        factory = new FerryConnectionFactory(cluster.url().replace("ferry:", "ferrys:") + "?connectTimeout=60000&"
                + ours.trusted() + "&user=node&password=" + PASSWORD);
        send(List.of("before"));
        cluster.nodes().forEach(SecureClusterTest::sendNoiseToThePeersPort);

        configure(ours, "node", "guess");
        assertTurnedAway("d", "no user 'node' with that password");
        configure(ours, "sender", PASSWORD);
        assertTurnedAway("e", "no administer permission");
        configure(Identity.make(root, "theirs", "ip:127.0.0.1"), "node", PASSWORD);
        assertTurnedAway("f", "certif");

        cluster.nodes().get(0).process().kill();
        assertThat(drain()).containsExactly("before");
        assertThat(cluster.output()).doesNotContain(PASSWORD);
        configure(ours, "", "");
        assertThatThrownBy(() -> cluster.nodes().get(0).process().start()).hasMessageContaining("Set peerUser");
    }

    private void assertTurnedAway(String name, String why) throws IOException {
        NodeProcess stranger = cluster.startAnother(Site.onLoopback(name));
        eventually(() -> assertThat(stranger.process().output()).contains("Cannot reach node a", why));
        stranger.process().kill();
    }

    private static void sendNoiseToThePeersPort(NodeProcess node) {
        byte[] noise = new byte[1000];
        new Random(1).nextBytes(noise);
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), node.site().port() + 2)) {
            socket.getOutputStream().write(noise);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private void configure(Identity identity, String user, String password) throws IOException {
        Path users = root.resolve("users.properties");
        if (!Files.exists(users)) {
            Files.createFile(users);
        }
        Files.write(
                config(),
                List.of(
                        identity.presented().replace('&', '\n'),
                        "users = " + users,
                        "peerUser = " + user,
                        "peerPassword = " + password));
    }

    private Path config() {
        return root.resolve("ferry.properties");
    }
}

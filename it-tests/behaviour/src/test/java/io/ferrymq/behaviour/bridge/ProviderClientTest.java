package io.ferrymq.behaviour.bridge;

import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.broker.embedded.ThreadScheduler;
import io.ferrymq.protocol.admin.Administration;
import io.ferrymq.protocol.admin.NodeInfo;
import io.ferrymq.protocol.admin.RouteInfo;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.store.disk.FileDisk;
import io.ferrymq.store.log.LogStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.naming.Context;
import javax.naming.NamingException;
import javax.naming.spi.InitialContextFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bridge on a cluster's node, whose provider's client only says which loading of it is running. */
class ProviderClientTest {
    @TempDir
    Path directory;

    public static final class Client implements InitialContextFactory {
        private static final UUID LOADING = UUID.randomUUID();

        @Override
        public Context getInitialContext(Hashtable<?, ?> environment) throws NamingException {
            throw new NamingException("Loaded as " + LOADING);
        }
    }

    private static final class OneNode implements Cluster {
        @Override
        public List<NodeInfo> nodes() {
            return List.of();
        }

        @Override
        public void changeNodes(String leaving, String joining) {}

        @Override
        public void handOver(String successor) {}
    }

    @Test
    void aNodeThatTakesTheLeadAgainDoesNotLoadItAgain() throws Exception {
        assertThat(leadOnce().lastError()).isEqualTo(leadOnce().lastError());
    }

    @Test
    void noPartOfAPasswordInItsUrlIsListed() throws Exception {
        assertThat(leadOnce().farEnd()).isEqualTo("amqp://127.0.0.1:1");
    }

    private RouteInfo leadOnce() throws Exception {
        Path classes = Path.of(
                Client.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Path config = Files.write(
                directory.resolve("ferry.properties"),
                List.of(
                        "bridge.old.classPath = " + classes.toString().replace('\\', '/'),
                        "bridge.old.jndi.java.naming.factory.initial = " + Client.class.getName(),
                        "bridge.old.jndi.java.naming.provider.url = amqp://me:top@secret@127.0.0.1:1",
                        "bridge.old.connectionFactory = Factory",
                        "bridge.old.guarantee = at-least-once",
                        "bridge.old.pull = queue:orders"));
        Settings settings = new Settings(Map.of("config", config.toString()));
        Path data = directory.resolve("data");
        try (ThreadScheduler scheduler = new ThreadScheduler();
                EmbeddedBroker leader = EmbeddedBroker.start(
                        data,
                        settings,
                        EmbeddedBroker.usersOf(data, settings),
                        LogStore.open(FileDisk.open(data), scheduler, LogStore.DEFAULT_SEGMENT_BYTES),
                        new OneNode())) {
            Administration operator = leader.broker().administer(Permissions.OPEN, "the test");
            eventually(() -> assertThat(operator.bridges().get(0).lastError()).startsWith("Loaded as"));
            return operator.bridges().get(0);
        }
    }
}

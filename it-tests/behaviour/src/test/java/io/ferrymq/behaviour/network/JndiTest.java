package io.ferrymq.behaviour.network;

import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.behaviour.fixture.Background;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.naming.InitialContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JndiTest extends BehindProxy {
    @Test
    void aProgramFindsItsBrokerAndQueueThroughJndiProperties(@TempDir Path classPath) throws Exception {
        Files.write(
                classPath.resolve("jndi.properties"),
                List.of(
                        "java.naming.factory.initial = io.ferrymq.jndi.FerryInitialContextFactory",
                        "connectionFactory.jms/factory = " + rig.url(),
                        "queue.jms/orders = orders"));
        URLClassLoader loader =
                rig.closeLater(new URLClassLoader(new URL[] {classPath.toUri().toURL()}));

        Background.run(() -> {
                    Thread.currentThread().setContextClassLoader(loader);
                    ConnectionFactory factory = InitialContext.doLookup("jms/factory");
                    try (JMSContext context = factory.createContext()) {
                        send(context, InitialContext.<Queue>doLookup("jms/orders"), "a");
                    }
                })
                .result();

        assertThat(rig.direct().contentOf(ORDERS)).containsExactly("a");
    }
}

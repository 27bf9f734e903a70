package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static io.ferrymq.container.app.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.app.Patience;
import io.ferrymq.container.relays.Relay;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.server.Suite;
import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The embedded broker's sockets, which the adapter's {@code listen} and {@code http} open. */
@ArquillianTest
@Tag(Names.EMBEDDED_BROKER)
class ListenIT extends DeskFixture {
    private static final String NETTY = "io.ferrymq.shaded.io.netty";

    @Test
    void outsideProgramReachesABeanAndUndeployingLeavesNoSocketAndNoThread() throws IOException {
        int port = Loopback.freePort();
        String address = Loopback.ADDRESS + ":" + port;
        Archive<?> beans = Archives.ejbJar("asked", onQueue("asked"));
        redeployAdapter(Map.of("dataDirectory", Suite.dataDirectory("listening").toString(), "listen", address));

        try (Socket lingering = new Socket(InetAddress.getLoopbackAddress(), port)) {
            server.deploy(beans);
            try {
                assertThat(Outsider.ask(Suite.path("outsider"), "ferry://" + address, "asked", "ping"))
                        .isEqualTo("Re: ping");
                assertThat(desk.liveClasses(NETTY)).isNotEmpty();
            } finally {
                server.undeploy(beans);
                server.undeployAdapter();
            }

            assertThat(desk.traces()).isEmpty();
            lingering.setSoTimeout((int) Patience.LIMIT.toMillis());
            assertThat(lingering.getInputStream().read()).isEqualTo(-1);
            Loopback.requireFree(port);
        } finally {
            deployAdapter();
        }
    }

    @Test
    void httpAloneServesTheConsoleWithABeanAndUndeployingLeavesNothing() throws IOException {
        int port = Loopback.freePort();
        redeployAdapter(Map.of(
                "dataDirectory", Suite.dataDirectory("console").toString(), "http", Loopback.ADDRESS + ":" + port));
        try {
            try {
                assertThat(read(port, "/")).contains("<title>Ferry");
                whileDeployed(
                        relay(onQueue("watched")),
                        () -> await().untilAsserted(() -> {
                            assertThat(read(port, "/api/beans")).contains(Relay.class.getName(), "watched");
                            assertThat(read(port, "/metrics"))
                                    .containsPattern("ferry_bean_max_sessions.*Relay.*name=.watched.*} 16");
                        }));
            } finally {
                server.undeployAdapter();
            }

            assertThat(desk.traces()).isEmpty();
            Loopback.requireFree(port);
        } finally {
            deployAdapter();
        }
    }

    @Test
    void theAdaptersConfigStartsABridgeAndUndeployingLeavesNothing() throws IOException {
        try (ServerSocket farEnd = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            farEnd.setSoTimeout((int) Patience.LIMIT.toMillis());
            Path data = Files.createDirectories(Suite.dataDirectory("bridged"));
            Path config = Files.write(
                    data.resolve("ferry.properties"),
                    List.of(
                            "bridge.hq.url = ferry://" + Loopback.ADDRESS + ":" + farEnd.getLocalPort(),
                            "bridge.hq.push = queue:orders"));

            redeployAdapter(Map.of("dataDirectory", data.toString(), "config", config.toString()));
            try (Socket unanswered = farEnd.accept()) {
                unanswered.setSoTimeout((int) Patience.LIMIT.toMillis());
                InputStream hello = unanswered.getInputStream();
                assertThat(hello.read()).isNotNegative();
                server.undeployAdapter();

                assertThat(desk.traces()).isEmpty();
                assertThat(hello.readAllBytes()).as("the rest, up to the close").isNotEmpty();
            } finally {
                deployAdapter();
            }
        }
    }

    @Test
    void withoutListenNoClassOfNettyIsLoaded() {
        List<String> nettyBefore = desk.liveClasses(NETTY);
        redeployAdapter();
        desk.send("unheard", List.of("order"));
        whileDeployed(relay(onQueue("unheard")), () -> awaitRelayed("unheard", 1));

        assertThat(desk.liveClasses(NETTY)).isSubsetOf(nettyBefore);
    }

    private static String read(int port, String path) throws IOException {
        try (InputStream body = Loopback.http(port).resolve(path).toURL().openStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }
}

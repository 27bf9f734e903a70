package io.ferrymq.container;

import static io.ferrymq.container.DeclaredBean.onQueue;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.app.Patience;
import io.ferrymq.container.server.Names;
import io.ferrymq.container.server.Suite;
import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.Archive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The embedded broker's socket, which the adapter's {@code listen} opens. */
@ArquillianTest
@Tag(Names.EMBEDDED_BROKER)
class ListenIT extends DeskFixture {

    @Test
    void outsideProgramReachesABeanAndUndeployingLeavesNoSocketAndNoThread() throws IOException {
        int port = Loopback.freePort();
        String address = Loopback.ADDRESS + ":" + port;
        Archive<?> beans = Archives.ejbJar("asked", onQueue("asked"));
        List<String> nettyBefore = desk.liveClasses("io.ferrymq.shaded.io.netty");
        redeployAdapter(Map.of("dataDirectory", Suite.dataDirectory("listening").toString(), "listen", address));

        try (Socket lingering = new Socket(InetAddress.getLoopbackAddress(), port)) {
            server.deploy(beans);
            try {
                assertThat(Outsider.ask(Suite.path("outsider"), "ferry://" + address, "asked", "ping"))
                        .isEqualTo("Re: ping");
                assertThat(nettyLoadedSince(nettyBefore)).isNotEmpty();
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
    void withoutListenNoClassOfNettyIsLoaded() {
        List<String> nettyBefore = desk.liveClasses("io.ferrymq.shaded.io.netty");
        redeployAdapter();
        desk.send("unheard", List.of("order"));
        whileDeployed(relay(onQueue("unheard")), () -> awaitRelayed("unheard", 1));

        assertThat(nettyLoadedSince(nettyBefore)).isEmpty();
    }

    private List<String> nettyLoadedSince(List<String> before) {
        return desk.liveClasses("io.ferrymq.shaded.io.netty").stream()
                .filter(name -> !before.contains(name))
                .toList();
    }
}

package io.ferrymq.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The requests with which load balancers check a broker. */
class ProbesTest {
    private EmbeddedBroker broker;

    @BeforeEach
    void start(@TempDir Path directory) throws BrokerException {
        broker = EmbeddedBroker.start(directory, Settings.NONE.with(BrokerUrl.HTTP, "127.0.0.1:0"));
    }

    @AfterEach
    void stop() {
        broker.close();
    }

    @Test
    void aCheckMayUseOptionsAndLeaveOutTheHost() throws IOException {
        assertThat(ask("OPTIONS /leader HTTP/1.0")).startsWith("HTTP/1.1 200");
        assertThat(ask("OPTIONS /health HTTP/1.0")).startsWith("HTTP/1.1 200");
        assertThat(ask("GET /leader HTTP/1.0")).startsWith("HTTP/1.1 200");
        assertThat(ask("OPTIONS /api/overview HTTP/1.0")).startsWith("HTTP/1.1 405");
    }

    @Test
    void aRequestThatNamesAnotherSiteIsStillRefused() throws IOException {
        assertThat(ask("GET /leader HTTP/1.0", "Host: other.invalid")).startsWith("HTTP/1.1 421");
        assertThat(ask("GET /leader HTTP/1.0", "Origin: http://other.invalid")).startsWith("HTTP/1.1 400");
        assertThat(ask("OPTIONS /leader HTTP/1.0", "Host: localhost", "Origin: http://other.invalid"))
                .startsWith("HTTP/1.1 403");
    }

    private String ask(String... head) throws IOException {
        URI root = URI.create(broker.extension(HttpListener.class).orElseThrow().url());
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), root.getPort())) {
            socket.setSoTimeout(15_000);
            socket.getOutputStream().write((String.join("\r\n", head) + "\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}

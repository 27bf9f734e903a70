package io.ferrymq.conformance;

import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.server.Listener;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;

/** A broker that listens on a free port of loopback. Used by the test's thread. */
final class TcpBroker implements AutoCloseable {
    private final Path directory;
    private final String url;
    private EmbeddedBroker broker;

    TcpBroker(Path directory) throws BrokerException {
        this.directory = directory;
        broker = start("127.0.0.1:0");
        url = broker.extension(Listener.class).orElseThrow().url();
    }

    String url() {
        return url;
    }

    /** Cuts off the clients, and comes back at the same address. */
    void restart() throws BrokerException {
        broker.close();
        broker = start(URI.create(url).getAuthority());
    }

    @Override
    public void close() {
        broker.close();
    }

    private EmbeddedBroker start(String address) throws BrokerException {
        return EmbeddedBroker.start(directory, new Settings(Map.of()).with(BrokerUrl.LISTEN, address));
    }
}

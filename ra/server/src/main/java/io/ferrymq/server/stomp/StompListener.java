package io.ferrymq.server.stomp;

import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.server.port.Commons;
import io.ferrymq.server.port.Port;
import io.ferrymq.server.port.PortSettings;
import java.io.Closeable;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Accepts STOMP clients on the port of {@code stomp}. */
public final class StompListener implements Closeable {
    private static final Logger LOG = System.getLogger(StompListener.class.getName());
    private static final int DEFAULT_PORT = 61613;

    private final Port port;

    private StompListener(PortSettings settings, Commons commons) {
        port = Port.open(settings, "ferry-stomp", channel -> StompGateway.serveSocket(channel, commons));
    }

    public static Closeable open(Settings settings, Commons commons) {
        StompListener listener = new StompListener(
                PortSettings.of(BrokerUrl.STOMP, DEFAULT_PORT, settings, commons.broker.users()), commons);
        LOG.log(Level.INFO, () -> "Ferry's broker takes STOMP on " + listener.url());
        return listener;
    }

    /** Has the port that was chosen if {@code stomp} left that open. */
    public String url() {
        return port.url("stomp");
    }

    @Override
    public void close() {
        port.close();
    }
}

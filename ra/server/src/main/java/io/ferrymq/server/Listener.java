package io.ferrymq.server;

import io.ferrymq.server.port.Commons;
import io.ferrymq.server.port.Port;
import io.ferrymq.server.port.PortSettings;
import java.io.Closeable;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Accepts connections for a broker. Each connection's state is owned by its event loop. */
public final class Listener implements Closeable {
    private static final Logger LOG = System.getLogger(Listener.class.getName());

    private final Port port;

    private Listener(PortSettings settings, Commons commons) {
        port = Port.open(settings, "ferry-server", new Reception(commons, new Registry())::receive);
    }

    static Listener open(PortSettings settings, Commons commons) {
        Listener listener = new Listener(settings, commons);
        LOG.log(Level.INFO, () -> "Ferry's broker listens on " + listener.url());
        return listener;
    }

    /** Returns the URL that clients use, with the port that was chosen if {@code listen} left that open. */
    public String url() {
        return port.url("ferry");
    }

    /** Closes every connection. Their clients find out what became of their requests when they next connect. */
    @Override
    public void close() {
        port.close();
    }
}

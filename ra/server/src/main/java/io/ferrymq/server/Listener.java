package io.ferrymq.server;

import io.ferrymq.broker.Broker;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.server.port.Logins;
import io.ferrymq.server.port.Port;
import io.ferrymq.server.port.PortSettings;
import java.io.Closeable;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Accepts connections for a broker. Each connection's state is owned by its event loop. */
public final class Listener implements Closeable {
    private static final Logger LOG = System.getLogger(Listener.class.getName());

    private final DaemonThreads threads = new DaemonThreads("ferry-server");
    private final Reception reception;
    private final Port port;

    private Listener(Broker broker, PortSettings settings, Logins logins, int maxConnections) {
        reception = new Reception(broker, logins, maxConnections, threads);
        port = Port.open(settings, threads, reception::receive);
    }

    static Listener open(Broker broker, PortSettings settings, Logins logins, int maxConnections) {
        Listener listener = new Listener(broker, settings, logins, maxConnections);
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
        reception.close();
        threads.join();
    }
}

package io.ferrymq.server;

import io.ferrymq.broker.access.Users;
import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.broker.admin.NodeHealth;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.server.port.Logins;
import io.ferrymq.server.port.Port;
import io.ferrymq.server.port.PortSettings;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The ports of a node that runs no broker. They turn clients away with the reason, and tell operators how it stands. */
public final class Standby implements Closeable {
    private final Logins logins;
    private final Port port;
    private final @Nullable Closeable http;

    public Standby(Settings settings, Users users, Cluster cluster) {
        logins = new Logins(users);
        port = Port.open(
                PortSettings.of(BrokerUrl.LISTEN, Framing.DEFAULT_PORT, settings, users),
                "ferry-standby",
                channel -> Usher.receive(channel, () -> NodeHealth.whyNoBroker(cluster.nodes())));
        try {
            http = settings.get(BrokerUrl.HTTP).isEmpty() ? null : HttpPort.standBy(cluster, logins, settings);
        } catch (RuntimeException e) {
            port.close();
            throw e;
        }
    }

    /** Returns the URL at which clients will find this node's broker. */
    public String url() {
        return port.url("ferry");
    }

    @Override
    public void close() throws IOException {
        try (logins;
                http) {
            port.close();
        }
    }
}

package io.ferrymq.server;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.embedded.Extension;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.server.port.Logins;
import io.ferrymq.server.port.PortSettings;
import java.io.Closeable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Opens the ports that {@code listen} and {@code http} ask for. It is a class of its own so that Netty is loaded only then. */
public final class ListenerExtension implements Extension {
    private static final Setting<Integer> MAX_CONNECTIONS = Setting.number("maxConnections", 10_000, 1, 1_000_000)
            .describedAs("How many clients may be connected. Default: 10000");
    private static final Setting<String> HTTP_HOSTS = Setting.text("httpHosts")
            .describedAs("The names, with commas between them, by which others reach the port of http");

    @Override
    public List<Setting<?>> settings() {
        return Stream.concat(
                        Stream.of(BrokerUrl.LISTEN, BrokerUrl.HTTP, HTTP_HOSTS, MAX_CONNECTIONS),
                        PortSettings.SHARED.stream())
                .toList();
    }

    @Override
    public void start(Broker broker, Settings settings, Consumer<Closeable> opened) {
        boolean listens = !settings.get(BrokerUrl.LISTEN).isEmpty();
        boolean servesHttp = !settings.get(BrokerUrl.HTTP).isEmpty();
        if (!listens && !servesHttp) {
            return;
        }
        // Shared, so that a second port buys no more guesses.
        Logins logins = new Logins(broker.users());
        opened.accept(logins);
        if (listens) {
            PortSettings port = PortSettings.of(BrokerUrl.LISTEN, Framing.DEFAULT_PORT, settings, broker.users());
            opened.accept(Listener.open(broker, port, logins, settings.get(MAX_CONNECTIONS)));
        }
        if (servesHttp) {
            opened.accept(HttpPort.open(broker, settings, HTTP_HOSTS, logins));
        }
    }
}

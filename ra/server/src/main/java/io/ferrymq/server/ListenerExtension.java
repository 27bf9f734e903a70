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

/** Opens a {@link Listener} if {@code listen} is set. It is a class of its own so that Netty is loaded only then. */
public final class ListenerExtension implements Extension {
    private static final Setting<Integer> MAX_CONNECTIONS = Setting.number("maxConnections", 10_000, 1, 1_000_000)
            .describedAs("How many clients may be connected. Default: 10000");

    @Override
    public List<Setting<?>> settings() {
        return Stream.concat(Stream.of(BrokerUrl.LISTEN, MAX_CONNECTIONS), PortSettings.SHARED.stream())
                .toList();
    }

    @Override
    public void start(Broker broker, Settings settings, Consumer<Closeable> opened) {
        if (settings.get(BrokerUrl.LISTEN).isEmpty()) {
            return;
        }
        Logins logins = new Logins(broker.users());
        opened.accept(logins);
        PortSettings port = PortSettings.of(BrokerUrl.LISTEN, Framing.DEFAULT_PORT, settings, broker.users());
        opened.accept(Listener.open(broker, port, logins, settings.get(MAX_CONNECTIONS)));
    }
}

package io.ferrymq.server;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.embedded.Extension;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.wire.Framing;
import io.ferrymq.server.port.Commons;
import io.ferrymq.server.port.PortSettings;
import io.ferrymq.server.stomp.StompListener;
import java.io.Closeable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Opens the ports that {@code listen}, {@code stomp} and {@code http} ask for. It is a class of its own so that Netty is loaded only then. */
public final class ListenerExtension implements Extension {
    private static final Setting<Integer> MAX_CONNECTIONS = Setting.number("maxConnections", 10_000, 1, 1_000_000)
            .describedAs("How many clients may be connected. Default: 10000");
    static final Setting<String> HTTP_HOSTS = Setting.text("httpHosts")
            .describedAs("The names, with commas between them, by which others reach the port of http");
    static final Setting<String> STOMP_ORIGINS = Setting.text("stompOrigins")
            .describedAs("The sites, with commas between them, whose pages may use STOMP on the port of http");

    @Override
    public List<Setting<?>> settings() {
        return Stream.concat(
                        Stream.of(
                                BrokerUrl.LISTEN,
                                BrokerUrl.STOMP,
                                BrokerUrl.HTTP,
                                HTTP_HOSTS,
                                STOMP_ORIGINS,
                                MAX_CONNECTIONS),
                        PortSettings.SHARED.stream())
                .toList();
    }

    @Override
    public void start(Broker broker, Settings settings, Consumer<Closeable> opened) {
        boolean listens = !settings.get(BrokerUrl.LISTEN).isEmpty();
        boolean servesHttp = !settings.get(BrokerUrl.HTTP).isEmpty();
        boolean servesStomp = !settings.get(BrokerUrl.STOMP).isEmpty();
        if (!listens && !servesHttp && !servesStomp) {
            return;
        }
        Commons commons = new Commons(broker, settings.get(MAX_CONNECTIONS));
        opened.accept(commons);
        if (listens) {
            PortSettings port = PortSettings.of(BrokerUrl.LISTEN, Framing.DEFAULT_PORT, settings, broker.users());
            opened.accept(Listener.open(port, commons));
        }
        if (servesStomp) {
            opened.accept(StompListener.open(settings, commons));
        }
        if (servesHttp) {
            opened.accept(HttpPort.open(commons, settings));
        }
    }
}

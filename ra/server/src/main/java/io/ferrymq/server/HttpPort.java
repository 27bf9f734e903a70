package io.ferrymq.server;

import io.ferrymq.broker.Broker;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.protocol.wire.HostAndPort;
import io.ferrymq.server.console.Console;
import io.ferrymq.server.http.HttpListener;
import io.ferrymq.server.http.Route;
import io.ferrymq.server.metrics.Monitoring;
import io.ferrymq.server.port.Commons;
import io.ferrymq.server.port.PortSettings;
import io.ferrymq.server.posting.Posting;
import java.io.Closeable;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;

/** Puts together what the port of {@code http} serves. Nothing of HTTP is loaded before this class is. */
final class HttpPort {
    private static final int DEFAULT_PORT = 7263;

    private HttpPort() {}

    static Closeable open(Commons commons, Settings settings, Setting<String> hosts) {
        Broker broker = commons.broker;
        PortSettings port = PortSettings.of(BrokerUrl.HTTP, DEFAULT_PORT, settings, broker.users());
        return HttpListener.open(
                port,
                namesIn(hosts, settings),
                commons,
                postman -> routesOf(commons, postman),
                StompWebSocket.endpoint(commons, settings));
    }

    private static List<Route> routesOf(Commons commons, ScheduledExecutorService postman) {
        Broker broker = commons.broker;
        return Stream.of(
                        new Posting(commons, postman).routes(),
                        new Monitoring(broker).routes(),
                        new Console(broker).routes())
                .flatMap(List::stream)
                .toList();
    }

    private static List<String> namesIn(Setting<String> hosts, Settings settings) {
        try {
            return Stream.of(settings.get(hosts).split(","))
                    .filter(name -> !name.isBlank())
                    .map(name -> HostAndPort.parse(name).host())
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new SettingException(hosts.name() + " is " + Text.quote(settings.get(hosts))
                    + ". It must be host names with commas between them, such as broker.example.com.");
        }
    }
}

package io.ferrymq.server;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.admin.Cluster;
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
import io.ferrymq.server.metrics.StandbyMonitoring;
import io.ferrymq.server.port.Commons;
import io.ferrymq.server.port.FragmentBudget;
import io.ferrymq.server.port.Logins;
import io.ferrymq.server.port.PortSettings;
import io.ferrymq.server.posting.Posting;
import java.io.Closeable;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;

/** Puts together what the port of {@code http} serves. Nothing of HTTP is loaded before this class is. */
final class HttpPort {
    private static final int DEFAULT_PORT = 7263;
    private static final int STANDBY_BODY_BYTES = 1 << 20;

    private HttpPort() {}

    static Closeable open(Commons commons, Settings settings) {
        return HttpListener.open(
                portIn(settings, commons.logins),
                namesIn(settings),
                commons.logins,
                commons.fragments,
                postman -> routesOf(commons, postman),
                StompWebSocket.endpoint(commons, settings));
    }

    /** Is for a node that runs no broker, and so takes no large bodies. */
    static Closeable standBy(Cluster cluster, Logins logins, Settings settings) {
        return HttpListener.open(
                portIn(settings, logins),
                namesIn(settings),
                logins,
                new FragmentBudget(STANDBY_BODY_BYTES),
                postman -> new StandbyMonitoring(cluster).routes(),
                null);
    }

    private static PortSettings portIn(Settings settings, Logins logins) {
        return PortSettings.of(BrokerUrl.HTTP, DEFAULT_PORT, settings, logins.users());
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

    private static List<String> namesIn(Settings settings) {
        Setting<String> hosts = ListenerExtension.HTTP_HOSTS;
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

package io.ferrymq.server.port;

import io.ferrymq.broker.access.Users;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.protocol.wire.HostAndPort;
import io.ferrymq.protocol.wire.Tls;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a broker listens, checked so that it is never open to a network by accident.
 *
 * @param name the setting that gives the address
 * @param tls null for plain text
 */
public record PortSettings(
        String name,
        HostAndPort given,
        InetSocketAddress address,
        @Nullable SSLContext tls,
        boolean needsClientCertificates) {
    private static final Setting<Boolean> ALLOW_PLAIN_TEXT =
            Setting.flag("allowPlainText", false).describedAs("Listen beyond loopback without TLS");

    /** The settings that hold for each of a broker's ports. */
    public static final List<Setting<?>> SHARED =
            Stream.concat(Stream.of(ALLOW_PLAIN_TEXT), Tls.SETTINGS.stream()).toList();

    public static PortSettings of(Setting<String> where, int defaultPort, Settings settings, Users users) {
        String text = settings.get(where);
        String subject = where.name() + " is " + Text.quote(text);
        HostAndPort given;
        InetSocketAddress address;
        try {
            given = HostAndPort.parse(text, defaultPort);
            address = given.resolve();
        } catch (IllegalArgumentException | UnknownHostException e) {
            throw new SettingException(subject
                    + ". It must be HOST:PORT, with a host of this machine, such as 127.0.0.1:" + defaultPort + ".");
        }
        boolean secure = Tls.isConfigured(settings);
        if (secure && settings.get(Tls.KEY_STORE).isEmpty()) {
            throw new SettingException("TLS needs the broker's own key. Set keyStore.");
        }
        if (!address.getAddress().isLoopbackAddress()) {
            checkFitForANetwork(subject, users, secure || settings.get(ALLOW_PLAIN_TEXT));
        }
        return new PortSettings(
                where.name(),
                given,
                address,
                secure ? Tls.context(settings) : null,
                !settings.get(Tls.TRUST_STORE).isEmpty());
    }

    private static void checkFitForANetwork(String subject, Users users, boolean transportIsChosen) {
        if (!users.areRequired()) {
            throw new SettingException(subject + ", which other machines can reach, but " + users.path()
                    + " has no users. Add one with: java -jar ferry.jar user add NAME,"
                    + " and the broker's --data or --config");
        }
        if (!transportIsChosen) {
            throw new SettingException(
                    subject + ", which other machines can reach, and passwords would travel as plain text."
                            + " Set keyStore for TLS, or set allowPlainText to true.");
        }
    }
}

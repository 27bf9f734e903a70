package io.ferrymq.server.bridge.ferry;

import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.jms.channel.Links;
import io.ferrymq.jms.tcp.TcpSettings;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.server.bridge.BridgeConfig;
import io.ferrymq.server.bridge.BridgeKind;
import io.ferrymq.server.bridge.FarEnd;
import io.ferrymq.server.bridge.LocalBroker;
import java.util.List;

/** A bridge with a {@code url}: store and forward, exactly once. */
public final class FerryBridgeKind implements BridgeKind {
    private static final Setting<String> URL = Setting.text("url");

    /** The route's own retries take the place of these. */
    private static final List<Setting<?>> TIMEOUTS =
            List.of(TcpSettings.CONNECT_TIMEOUT, TcpSettings.RECONNECT_TIMEOUT);

    @Override
    public Setting<?> key() {
        return URL;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(URL, ClientSettings.USER, ClientSettings.PASSWORD);
    }

    @Override
    public void check(BridgeConfig bridge) {
        String written = bridge.settings().get(URL);
        if (!written.matches("(?is)ferrys?:.*")) {
            throw bridge.mistake(
                    URL.name(),
                    "must be ferry://HOST:PORT or ferrys://HOST:PORT. An embedded broker needs a listen address"
                            + " for that, and a bridge to another provider has a connectionFactory instead.");
        }
        BrokerUrl url;
        try {
            url = BrokerUrl.parse(written);
            Links.check(url);
        } catch (SettingException e) {
            throw bridge.mistake(URL.name(), "is wrong: " + e.getMessage());
        }
        for (Setting<?> timeout : TIMEOUTS) {
            if (url.settings().text(timeout) != null) {
                throw bridge.mistake(
                        URL.name(), "has a " + timeout.name() + ", but a bridge tries for ever. Leave it out.");
            }
        }
    }

    @Override
    public FarEnd open(BridgeConfig bridge, LocalBroker local) {
        BrokerUrl url = BrokerUrl.parse(bridge.settings().get(URL));
        for (Setting<?> timeout : TIMEOUTS) {
            url = url.with(timeout, "0");
        }
        for (Setting<?> credential : List.of(ClientSettings.USER, ClientSettings.PASSWORD)) {
            url = url.with(credential, bridge.settings().text(credential));
        }
        return new FarBroker(url, local);
    }
}

package io.ferrymq.jms.channel;

import io.ferrymq.jms.message.TrustedPackages;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.settings.Setting;
import java.util.List;

/** The settings of a client, which follow the {@code ?} of its URL. */
public final class ClientSettings {
    public static final Setting<String> CLIENT_ID = Setting.text("clientId");
    public static final Setting<String> USER = Setting.text("user");
    public static final Setting<String> PASSWORD = Setting.text("password");
    public static final Setting<TrustedPackages> TRUSTED_PACKAGES = new Setting<>(
            "trustedPackages",
            TrustedPackages.NONE,
            "package names with commas between them, such as com.example.orders",
            TrustedPackages::parse);

    public static final List<Setting<?>> ALL = List.of(CLIENT_ID, USER, PASSWORD, TRUSTED_PACKAGES);

    private ClientSettings() {}

    public static Credentials credentialsIn(BrokerUrl url) {
        return new Credentials(url.settings().get(USER), url.settings().get(PASSWORD));
    }
}

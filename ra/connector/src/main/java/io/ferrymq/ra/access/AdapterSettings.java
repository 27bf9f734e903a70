package io.ferrymq.ra.access;

import static io.ferrymq.protocol.link.BrokerUrl.DATA_DIRECTORY;

import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.jms.channel.Links;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The settings that only an adapter has. */
public final class AdapterSettings {
    public static final Setting<String> URL = Setting.text("url");

    private static final String SYSTEM_PROPERTY_PREFIX = "ferry.";
    /** These go on to the client or the embedded broker, as if they stood in the URL. */
    private static final List<Setting<?>> PASSED_ON = List.of(
            BrokerUrl.CONFIG,
            BrokerUrl.LISTEN,
            BrokerUrl.STOMP,
            BrokerUrl.HTTP,
            ClientSettings.USER,
            ClientSettings.PASSWORD,
            ClientSettings.TRUSTED_PACKAGES);

    private final Settings settings;

    /** A setting that the server left unset falls back on the system property {@code ferry.<name>}. */
    public AdapterSettings(Settings fromServer) {
        Settings fromSystem = Settings.NONE;
        for (Setting<?> setting : Stream.concat(Stream.of(URL, DATA_DIRECTORY), PASSED_ON.stream())
                .toList()) {
            fromSystem = fromSystem.with(setting, System.getProperty(SYSTEM_PROPERTY_PREFIX + setting.name()));
        }
        settings = fromSystem.overriddenBy(fromServer);
    }

    /** Tells whether the settings show that this adapter's embedded broker is wanted, even before anything uses it. */
    boolean asksForEmbeddedBroker() {
        return namesDataDirectory() || mayOpenAPort(settings);
    }

    static boolean mayOpenAPort(Settings settings) {
        return Stream.of(BrokerUrl.LISTEN, BrokerUrl.STOMP, BrokerUrl.HTTP, BrokerUrl.CONFIG)
                .anyMatch(setting -> settings.text(setting) != null);
    }

    private boolean namesDataDirectory() {
        return !settings.get(DATA_DIRECTORY).isEmpty();
    }

    /** Throws a {@link SettingException} for a wrong value, or for values that contradict each other. */
    BrokerUrl brokerUrl() {
        BrokerUrl url = location();
        for (Setting<?> setting : PASSED_ON) {
            url = url.with(setting, settings.text(setting));
        }
        return Links.check(url);
    }

    private BrokerUrl location() {
        String url = settings.get(URL);
        if (url.isEmpty()) {
            Path directory = namesDataDirectory()
                    ? DataDirectory.parse(settings.get(DATA_DIRECTORY))
                    : DataDirectory.byDefault(System.getProperties());
            return new BrokerUrl(BrokerUrl.EMBEDDED, directory.toString(), Settings.NONE);
        }
        BrokerUrl parsed = BrokerUrl.parse(url);
        for (Setting<String> setting : parsed.isEmbedded()
                ? List.of(DATA_DIRECTORY)
                : List.of(DATA_DIRECTORY, BrokerUrl.LISTEN, BrokerUrl.STOMP, BrokerUrl.HTTP, BrokerUrl.CONFIG)) {
            if (settings.text(setting) != null) {
                throw new SettingException(
                        "Both url and " + setting.name() + " are set. Keep url to use that broker, or " + setting.name()
                                + " to run one inside the server.");
            }
        }
        return parsed;
    }
}

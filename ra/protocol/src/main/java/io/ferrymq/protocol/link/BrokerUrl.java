package io.ferrymq.protocol.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says where a broker is: {@code scheme:location?name=value&name=value}.
 *
 * @param location taken as it is written, so that any directory can follow {@code embedded:}
 */
public record BrokerUrl(String scheme, String location, Settings settings) {
    public static final String EMBEDDED = "embedded";
    /** The path of an embedded broker's properties file. */
    public static final Setting<String> CONFIG = Setting.text("config");

    public static final Setting<String> DATA_DIRECTORY = Setting.text("dataDirectory");
    /** The address that a broker accepts connections on. */
    public static final Setting<String> LISTEN = Setting.text("listen")
            .describedAs(
                    "HOST:PORT to accept connections on. Any host but loopback needs users, and TLS or allowPlainText");
    /** The address that a broker accepts STOMP clients on. */
    public static final Setting<String> STOMP = Setting.text("stomp")
            .describedAs("HOST:PORT for STOMP clients, under the same rules as listen. The port is 61613 unless given");

    /** The address of a broker's console and metrics. */
    public static final Setting<String> HTTP = Setting.text("http")
            .describedAs("HOST:PORT for the web console, /metrics and /health, under the same rules as listen");

    private static final Pattern FORM = Pattern.compile("(\\p{Alpha}+):([^?]+)(?:\\?(.*))?");

    public static BrokerUrl parse(String url) {
        Matcher parts = FORM.matcher(url.strip());
        if (!parts.matches()) {
            throw new SettingException("url is " + Text.quote(withoutSecrets(url))
                    + ". It must be ferry://HOST:PORT, ferrys://HOST:PORT or embedded:DIRECTORY.");
        }
        Settings settings = parseSettings(requireNonNullElse(parts.group(3), ""));
        return new BrokerUrl(
                parts.group(1).toLowerCase(Locale.ROOT), parts.group(2).strip(), settings);
    }

    /** Adds a setting to the text of a URL. */
    public static String append(String url, Setting<?> setting, String value) {
        return url + (url.contains("?") ? "&" : "?") + setting.name() + "="
                + URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    /** Returns where a broker keeps its data if nothing says otherwise. */
    public static Path dataDirectoryUnderHome(Properties system) {
        Path home = Path.of(system.getProperty("user.home"));
        if (!home.isAbsolute()) {
            throw new SettingException("The user has no home folder to keep Ferry's data in. Set dataDirectory.");
        }
        return home.resolve(".ferry").resolve("data");
    }

    public boolean isEmbedded() {
        return scheme.equals(EMBEDDED);
    }

    public BrokerUrl with(Setting<?> setting, @Nullable String value) {
        return new BrokerUrl(scheme, location, settings.with(setting, value));
    }

    /** Leaves the settings out, since they may hold secrets. */
    @Override
    public String toString() {
        return isEmbedded() ? scheme + ":" + location : withoutSecrets(scheme + ":" + location);
    }

    /** Hides each place where some provider's URLs have a password, since users bring their habits with them. */
    private static String withoutSecrets(String url) {
        return url.replaceFirst("(?s)([?;&]).*", "$1...").replaceFirst("(?s)^(\\w+://)?.*@", "$1...@");
    }

    private static Settings parseSettings(String query) {
        Map<String, String> values = new HashMap<>();
        for (String pair : query.split("&", -1)) {
            String[] nameAndValue = pair.split("=", 2);
            String name = nameAndValue[0].strip();
            if (nameAndValue.length == 2) {
                values.put(name, decode(name, nameAndValue[1]));
            } else if (!name.isEmpty()) {
                throw new SettingException("A setting in the URL has no value. Write each as name=value.");
            }
        }
        return new Settings(values);
    }

    private static String decode(String name, String value) {
        try {
            return URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new SettingException(Text.quote(name) + " in the URL has a stray %. Write it as %25.");
        }
    }
}

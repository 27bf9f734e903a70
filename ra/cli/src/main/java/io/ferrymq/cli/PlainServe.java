package io.ferrymq.cli;

import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes {@code serve --name value ...}, because picocli would take a third of a broker's start. Every other form
 * of the command, and so all help and all complaints about its form, is left to {@link Serve}.
 */
final class PlainServe {
    private PlainServe() {}

    /** Returns the settings that {@link Serve} would find, or null if the arguments have any other form. */
    static @Nullable Settings settingsIn(String... arguments) {
        if (arguments.length % 2 == 0 || !arguments[0].equals(Serve.NAME)) {
            return null;
        }
        Map<String, String> options = new HashMap<>();
        for (int at = 1; at < arguments.length; at += 2) {
            String value = arguments[at + 1];
            if (value.startsWith("-") || options.put(arguments[at], value) != null) {
                return null;
            }
        }
        String config = options.remove(Location.CONFIG);
        Location location = new Location(options.remove(Location.DATA), config == null ? null : Path.of(config));
        Settings settings = Settings.NONE;
        for (Setting<?> setting : EmbeddedBroker.SETTINGS) {
            settings = settings.with(setting, options.remove(Serve.OPTION_PREFIX + setting.name()));
        }
        return options.isEmpty() ? location.settings(settings) : null;
    }
}

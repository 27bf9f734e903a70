package io.ferrymq.protocol.settings;

import io.ferrymq.protocol.support.Text;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Values of settings as users wrote them, by name in any letter case. Immutable. */
public final class Settings {
    public static final Settings NONE = new Settings(Map.of());

    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** A blank value means that the setting is not set. */
    public Settings(Map<String, String> values) {
        this.values.putAll(values);
        this.values.values().removeIf(String::isBlank);
    }

    public <T> T get(Setting<T> setting) {
        return setting.read(text(setting));
    }

    /** Returns the value as it was written, or null if it is not set. */
    public @Nullable String text(Setting<?> setting) {
        return values.get(setting.name());
    }

    /** Returns these settings with one replaced. A null or blank value changes nothing. */
    public Settings with(Setting<?> setting, @Nullable String value) {
        return value == null ? this : overriddenBy(new Settings(Map.of(setting.name(), value)));
    }

    public Settings overriddenBy(Settings others) {
        Settings merged = new Settings(values);
        merged.values.putAll(others.values);
        return merged;
    }

    /**
     * Refuses an unknown name or a wrong value.
     *
     * @param source where the settings were given, such as "the URL"
     */
    public Settings check(String source, Collection<Setting<?>> known) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Setting<?> setting : known) {
            get(setting);
            names.add(setting.name());
        }
        for (String name : values.keySet()) {
            if (!names.contains(name)) {
                throw new SettingException("Unknown setting " + Text.quote(name) + " in " + source
                        + ". The settings there are " + String.join(", ", names) + ".");
            }
        }
        return this;
    }
}

package io.ferrymq.ra.access;

import io.ferrymq.jms.channel.ClientSettings;
import io.ferrymq.jms.channel.Links;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.Settings;
import java.io.Serial;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A JavaBean that a server configures, with the properties that the adapter, its factories and its activations all
 * have. Values are kept as they were written and checked when they are used, so that the error can name the bean. The
 * server sets them before it shares the object.
 */
public abstract class Configurable implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    private final TreeMap<String, String> values = new TreeMap<>();

    public @Nullable String getUser() {
        return get(ClientSettings.USER);
    }

    public void setUser(@Nullable String user) {
        set(ClientSettings.USER, user);
    }

    public @Nullable String getPassword() {
        return get(ClientSettings.PASSWORD);
    }

    public void setPassword(@Nullable String password) {
        set(ClientSettings.PASSWORD, password);
    }

    public @Nullable String getTrustedPackages() {
        return get(ClientSettings.TRUSTED_PACKAGES);
    }

    public void setTrustedPackages(@Nullable String packages) {
        set(ClientSettings.TRUSTED_PACKAGES, packages);
    }

    /** Returns the URL with this bean's client settings in place of the URL's own. */
    public final BrokerUrl applyTo(BrokerUrl url) {
        BrokerUrl applied = url;
        for (Setting<?> setting : ClientSettings.ALL) {
            String written = get(setting);
            applied = applied.with(setting, written == null ? null : expand(setting.name(), written));
        }
        return Links.check(applied);
    }

    public final Settings settings() {
        Map<String, String> expanded = new TreeMap<>(values);
        expanded.replaceAll(this::expand);
        return new Settings(expanded);
    }

    /** Returns what a value stands for, as it was written for the setting of this name. */
    protected String expand(String name, String value) {
        return value;
    }

    protected final @Nullable String get(Setting<?> setting) {
        return values.get(setting.name());
    }

    /** Ignores null and blank, which servers pass for each alias that the user left unset. */
    protected final void set(Setting<?> setting, @Nullable String value) {
        if (value != null && !value.isBlank()) {
            values.put(setting.name(), value);
        }
    }

    protected final Map<String, String> values() {
        return Collections.unmodifiableMap(values);
    }
}

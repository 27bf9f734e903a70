package io.ferrymq.ra.inbound;

import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Expands {@code ${property}} and {@code ${env.NAME}} in an activation property. A default may follow a colon, and
 * <code>$$&#123;</code> stands for the two characters themselves.
 */
final class Placeholders {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\$\\{|\\$\\{([^:}]+)(?::([^}]*))?}");
    private static final String ENVIRONMENT = "env.";

    private Placeholders() {}

    /** Throws a {@link SettingException} for a placeholder that has neither a value nor a default. */
    static String expand(String setting, String text) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null ? "${" : valueOf(setting, found.group(1), found.group(2))));
    }

    private static String valueOf(String setting, String name, @Nullable String byDefault) {
        boolean variable = name.startsWith(ENVIRONMENT);
        String key = variable ? name.substring(ENVIRONMENT.length()) : name;
        String value = variable ? System.getenv(key) : System.getProperty(key, System.getenv(key));
        if (value != null) {
            return value;
        }
        if (byDefault != null) {
            return byDefault;
        }
        throw new SettingException(setting + " needs the " + (variable ? "environment variable " : "system property ")
                + Text.quote(key) + ", which is not set. Set it, or give a default after a colon.");
    }
}

package io.ferrymq.broker.access;

import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import java.util.regex.Pattern;

/** Somebody who may connect. */
public record User(PasswordHash password, Permissions permissions) {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_.@-]{0,99}");

    public User {
        checkName(permissions.user());
    }

    public static void checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new SettingException(
                    Text.quote(name) + " cannot name a user. A name has up to 100 letters, digits and"
                            + " the characters _ . @ -, and starts with a letter or digit.");
        }
    }

    public String name() {
        return permissions.user();
    }
}

package io.ferrymq.broker.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.ferrymq.broker.names.NamePattern;
import io.ferrymq.protocol.settings.PropertiesFile;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.store.disk.FileDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The properties file that holds a broker's users.
 *
 * <pre>
 * shop.password = pbkdf2-sha256:...
 * shop.send = orders, prices.#
 * shop.consume = confirmations
 * </pre>
 */
public record UserFile(Path path) {
    private static final String PASSWORD = "password";

    /** Returns the file that the {@code users} setting names, or else the one in the data directory. */
    public static UserFile of(String setting, Path dataDirectory) {
        return new UserFile(setting.isEmpty() ? dataDirectory.resolve("users.properties") : Path.of(setting));
    }

    /** Returns the users by name; a file that does not exist has none. Throws a {@link SettingException} for mistakes. */
    public SortedMap<String, User> read() {
        SortedMap<String, Map<String, String>> fieldsByUser = new TreeMap<>();
        if (!Files.notExists(path)) {
            PropertiesFile.read(path).forEach((key, value) -> {
                int dot = key.lastIndexOf('.');
                fieldsByUser
                        .computeIfAbsent(key.substring(0, Math.max(dot, 0)), unused -> new TreeMap<>())
                        .put(key.substring(dot + 1).toLowerCase(Locale.ROOT), value.strip());
            });
        }
        SortedMap<String, User> users = new TreeMap<>();
        fieldsByUser.forEach((name, fields) -> users.put(name, user(name, fields)));
        return users;
    }

    /** Replaces the file atomically and durably, with one that only its owner can read. */
    public void write(Collection<User> users) throws IOException {
        StringBuilder text = new StringBuilder("# Ferry's users. Change them with: java -jar ferry.jar user\n");
        for (User user : users) {
            text.append('\n').append(line(user, PASSWORD, user.password().format()));
            for (Right right : Right.values()) {
                text.append(line(user, right.word(), user.permissions().describe(right)));
            }
        }
        FileDisk.replace(path, text.toString().getBytes(UTF_8));
    }

    private static String line(User user, String field, String value) {
        return user.name() + "." + field + " = " + PropertiesFile.escape(Text.oneLine(value, Integer.MAX_VALUE)) + "\n";
    }

    private User user(String name, Map<String, String> fields) {
        Map<Right, List<NamePattern>> patterns = new EnumMap<>(Right.class);
        for (Right right : Right.values()) {
            patterns.put(right, Permissions.parse(requireNonNullElse(fields.remove(right.word()), "")));
        }
        PasswordHash password = PasswordHash.parse(requireNonNullElse(fields.remove(PASSWORD), ""));
        if (!fields.isEmpty()) {
            throw new SettingException(path + " has "
                    + Text.quote(name + "." + fields.keySet().iterator().next())
                    + ". Each line must be NAME.password, NAME.send, NAME.consume, NAME.observe or NAME.administer.");
        }
        if (password == null) {
            throw new SettingException(path + " has no hashed password for " + Text.quote(name)
                    + ". Remove that user's lines, and add the user with: java -jar ferry.jar user add");
        }
        return new User(password, new Permissions(name, patterns));
    }
}

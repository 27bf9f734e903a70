package io.ferrymq.broker.access;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks credentials against the users file, which is read again whenever it has changed. The monitor guards what was
 * read; the slow hashing happens outside it.
 */
public final class Users {
    private static final Logger LOG = System.getLogger(Users.class.getName());

    private final UserFile file;
    /** For each user, a fingerprint of the password that last matched, which makes their next log-in quick. */
    private final Map<String, String> recentlyMatched = new ConcurrentHashMap<>();

    private Map<String, User> users;
    private List<?> version;
    /** Once set, it stays set, so that losing the file never opens a running broker to everyone. */
    private boolean required;

    /** Throws a {@link SettingException} if the file has a mistake. */
    public Users(UserFile file) {
        this.file = file;
        version = currentVersion();
        users = file.read();
        required = !users.isEmpty();
    }

    public Path path() {
        return file.path();
    }

    public synchronized boolean areRequired() {
        refresh();
        return required;
    }

    /** Takes a good part of a second, unless {@link #logInQuickly} would succeed. */
    public Permissions logIn(Credentials credentials) throws BrokerException {
        Permissions known = logInQuickly(credentials);
        if (known != null) {
            return known;
        }
        if (credentials.user().isEmpty()) {
            throw new BrokerException(BrokerException.Reason.NOT_ALLOWED, "The broker needs a user and a password.");
        }
        User user = find(credentials.user());
        boolean matches = (user == null ? PasswordHash.NOBODY : user.password()).matches(credentials.password());
        if (user == null || !matches) {
            throw new BrokerException(
                    BrokerException.Reason.NOT_ALLOWED,
                    "The broker has no user " + Text.quote(credentials.user()) + " with that password.");
        }
        recentlyMatched.put(user.name(), user.password().fingerprint(credentials.password()));
        return user.permissions();
    }

    /** Returns null unless the broker has no users, or this user has logged in with this password before. */
    public @Nullable Permissions logInQuickly(Credentials credentials) {
        if (!areRequired()) {
            return Permissions.OPEN;
        }
        User user = find(credentials.user());
        String matched = recentlyMatched.get(credentials.user());
        return user != null
                        && matched != null
                        && PasswordHash.same(matched, user.password().fingerprint(credentials.password()))
                ? user.permissions()
                : null;
    }

    /**
     * Returns a pass for a user who has just logged in, so that a session need keep no password. It gives the user's
     * current permissions, and nothing once the user has gone or has another password.
     */
    public Supplier<Optional<Permissions>> passFor(String name) {
        User then = find(name);
        return () -> areRequired()
                ? Optional.ofNullable(find(name))
                        .filter(now -> then != null && now.password().equals(then.password()))
                        .map(User::permissions)
                : Optional.of(Permissions.OPEN);
    }

    private synchronized @Nullable User find(String name) {
        return users.get(name);
    }

    private void refresh() {
        List<?> current = currentVersion();
        if (current.equals(version)) {
            return;
        }
        version = current;
        try {
            users = file.read();
            required |= !users.isEmpty();
        } catch (SettingException e) {
            users = Map.of();
            required = true;
            LOG.log(Level.ERROR, () -> "Nobody can log in until the users file is mended. " + e.getMessage());
        }
    }

    private List<?> currentVersion() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file.path(), BasicFileAttributes.class);
            return Arrays.asList(attributes.fileKey(), attributes.lastModifiedTime(), attributes.size());
        } catch (IOException e) {
            return List.of(e.getClass());
        }
    }
}

package io.ferrymq.cli;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.broker.BrokerSettings;
import io.ferrymq.broker.access.PasswordHash;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.access.User;
import io.ferrymq.broker.access.UserFile;
import io.ferrymq.cli.terminal.Terminal;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Changes the users file. A running broker applies the change to each connection that is made afterwards. */
@Command(
        name = "user",
        description = "Manages who may connect. Once there is a user, every connection needs one.",
        footer = {"  ferry user add shop --data ~/ferry-data", "  ferry user list --data ~/ferry-data"})
@SuppressWarnings("NullAway.Init") // The parser fills in the field.
final class UserCommands {
    private static final String EVERYTHING = "#";

    @Spec
    private CommandSpec spec;

    @Command(
            name = "add",
            description = {
                "Adds a user, or replaces one. Without a terminal, the password may also come on standard input.",
                "Patterns have commas between them; * is one word and # any number. With no patterns at all, the user may"
                        + " send and consume everywhere."
            },
            footer = {
                "  ferry user add shop --data ~/ferry-data --send 'orders, prices.#' --consume confirmations",
                "  ferry user add operator --data ~/ferry-data --send '#' --consume '#' --administer '#'"
            })
    void add(
            @Parameters(paramLabel = "NAME") String name,
            @Option(names = "--send", paramLabel = "PATTERNS", description = "Where the user may send.") @Nullable
                    String send,
            @Option(names = "--consume", paramLabel = "PATTERNS", description = "What the user may consume and browse.")
                    @Nullable
                    String consume,
            @Option(
                            names = "--observe",
                            paramLabel = "PATTERNS",
                            description = "Whose figures the user may see, and not change.")
                    @Nullable
                    String observe,
            @Option(
                            names = "--administer",
                            paramLabel = "PATTERNS",
                            description = "What the user may see, read and change.")
                    @Nullable
                    String administer,
            @Mixin Password password,
            @Mixin Location location)
            throws IOException {
        User.checkName(name);
        UserFile file = fileAt(location);
        Map<String, User> users = file.read();
        String unset = send == null && consume == null && observe == null && administer == null ? EVERYTHING : "";
        Permissions permissions = new Permissions(
                name,
                Map.of(
                        Right.SEND, Permissions.parse(requireNonNullElse(send, unset)),
                        Right.CONSUME, Permissions.parse(requireNonNullElse(consume, unset)),
                        Right.OBSERVE, Permissions.parse(requireNonNullElse(observe, "")),
                        Right.ADMINISTER, Permissions.parse(requireNonNullElse(administer, ""))));
        User earlier = users.put(name, new User(PasswordHash.of(readPassword(password, name)), permissions));
        file.write(users.values());
        out().println((earlier == null ? "Added " : "Replaced ") + describe(permissions) + " in " + file.path());
    }

    @Command(name = "remove", description = "Removes a user.", footer = "  ferry user remove shop --data ~/ferry-data")
    void remove(@Parameters(paramLabel = "NAME") String name, @Mixin Location location) throws IOException {
        UserFile file = fileAt(location);
        Map<String, User> users = file.read();
        if (users.remove(name) == null) {
            throw new SettingException(file.path() + " has no user " + Text.quote(name) + ".");
        }
        file.write(users.values());
        out().println("Removed " + name + " from " + file.path());
    }

    @Command(
            name = "list",
            description = "Lists the users and their permissions.",
            footer = "  ferry user list --data ~/ferry-data")
    void list(@Mixin Location location) {
        UserFile file = fileAt(location);
        Collection<User> users = file.read().values();
        if (users.isEmpty()) {
            spec.commandLine().getErr().println(file.path() + " has no users.");
        }
        users.forEach(user -> out().println(describe(user.permissions())));
    }

    /** Users may be added before a broker's first start, but a slip of the finger would leave the real one open. */
    private UserFile fileAt(Location location) {
        Settings settings = location.settings(Settings.NONE);
        Path directory = Location.dataDirectory(settings);
        UserFile file = UserFile.of(settings.get(BrokerSettings.USERS), directory);
        if (file.path().startsWith(directory) && Files.notExists(directory)) {
            spec.commandLine()
                    .getErr()
                    .println("No broker has used " + directory + " yet. If you meant another, name it with --data.");
        }
        return file;
    }

    private static String describe(Permissions permissions) {
        return Arrays.stream(Right.values())
                .filter(right -> !permissions.describe(right).isEmpty())
                .map(right -> right.word() + ": " + permissions.describe(right))
                .collect(Collectors.joining("; ", permissions.user() + " (", ")"));
    }

    private String readPassword(Password source, String name) throws IOException {
        Terminal terminal = Commands.terminalOf(spec);
        String found = source.find(terminal, name);
        String password = found != null ? found : Lines.firstIn(terminal.in());
        if (password.isBlank() || !password.equals(password.strip())) {
            throw new SettingException("The password cannot be empty, nor start or end with a space.");
        }
        return password;
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }
}

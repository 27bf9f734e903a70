package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Person;
import io.ferrymq.cli.terminal.Terminal;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Finds a password. No option takes one, since other users can see a process's arguments. Filled in by the parser. */
final class Password {
    static final String VARIABLE = "FERRY_PASSWORD";

    @Option(
            names = "--passwordFile",
            paramLabel = "FILE",
            description = "A file whose first line is the password. Default: " + VARIABLE + ", or else a prompt.")
    private @Nullable Path file;

    boolean isInFile() {
        return file != null;
    }

    /** Tries the file, the environment and a prompt, and returns null if there is none of them. */
    @Nullable
    String find(Terminal terminal, String user) throws IOException {
        if (file != null) {
            return Lines.firstIn(file);
        }
        String password = terminal.variable(VARIABLE);
        Person person = terminal.person();
        if (password != null) {
            Commands.checkDecoded(VARIABLE, password);
        } else if (person != null) {
            password = person.askSecret("Password for " + Text.visible(user) + ": ");
        }
        return password;
    }
}

package io.ferrymq.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a command has of its process.
 *
 * @param out for results, and nothing else
 * @param err for errors, progress and hints
 * @param person null unless both standard input and standard output are a terminal
 * @param showsOutput whether standard output is a terminal, wherever the input comes from
 */
public record Terminal(
        InputStream in,
        Output out,
        PrintWriter err,
        Map<String, String> environment,
        @Nullable Person person,
        boolean showsOutput) {

    public static Terminal system() {
        ConsolePerson person = ConsolePerson.ifPresent();
        Output out = new Output(StandardStreams.output(), person == null ? UTF_8 : person.charset());
        return new Terminal(
                StandardStreams.input(),
                out,
                new PrintWriter(System.err, true, out.charset()),
                System.getenv(),
                person,
                person != null || StandardStreams.isOutputATerminal());
    }

    public boolean isInteractive() {
        return person != null;
    }

    /** Returns null for a variable that is unset or empty. */
    public @Nullable String variable(String name) {
        String value = environment.get(name);
        return value == null || value.isEmpty() ? null : value;
    }
}

package io.ferrymq.cli.terminal;

import static java.util.Objects.requireNonNullElse;

import java.io.Console;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The person at this process's terminal. */
record ConsolePerson(Console console) implements Person {
    @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on Java 17, and again from Java 25.
    static @Nullable ConsolePerson ifPresent() {
        Console console = System.console();
        return console != null && isTerminal(console) ? new ConsolePerson(console) : null;
    }

    Charset charset() {
        return console.charset();
    }

    @Override
    public String ask(String question) {
        return requireNonNullElse(console.readLine("%s", question), "");
    }

    @Override
    public String askSecret(String question) {
        return new String(requireNonNullElse(console.readPassword("%s", question), new char[0]));
    }

    /** Java 22 to 24 have a console for pipes too, and a method that tells the two apart. */
    private static boolean isTerminal(Console console) {
        try {
            return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }
}

package io.ferrymq.cli;

import io.ferrymq.cli.terminal.Terminal;

/** The entry point of {@code ferry.jar}, which ends with one of the {@link Exit} codes. */
public final class Ferry {
    private Ferry() {}

    public static void main(String[] arguments) {
        LogLines.install();
        // These would add to the time of a start.
        System.getProperties().putIfAbsent("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.exit(Commands.run(Terminal.system(), arguments));
    }
}

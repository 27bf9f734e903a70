package io.ferrymq.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;

/** Runs a short program that must succeed. */
public final class Programs {
    private Programs() {}

    public static String run(String... words) throws IOException {
        return run(new ProcessBuilder(List.of(words)));
    }

    /** Returns all that it printed. */
    public static String run(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command.command() + " failed: " + printed);
        }
        return printed;
    }
}

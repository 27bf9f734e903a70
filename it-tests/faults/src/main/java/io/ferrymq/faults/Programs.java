package io.ferrymq.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the JDK's programs, and runs short ones that must succeed. */
public final class Programs {
    private Programs() {}

    public static String inJdk(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** Returns a command to add to: a JVM that starts quickly, and whose full collections leave no dead objects. */
    public static List<String> java() {
        return new ArrayList<>(List.of(
                inJdk("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:MarkSweepAlwaysCompactCount=1"));
    }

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

package io.ferrymq.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.LogManager;

/** Sends what the server logs or prints to a file, which leaves the console to the demo's few lines. */
public final class ServerLog {
    private ServerLog() {}

    /** Must come before anything logs, because a log handler keeps the stream that it first saw. */
    static void writeTo(Path file) throws IOException {
        System.setProperty("java.util.logging.manager", LastingManager.class.getName());
        var stream = new PrintStream(Files.newOutputStream(file), true, UTF_8);
        System.setOut(stream);
        System.setErr(stream);
    }

    /** The JDK's manager drops its handlers as soon as the JVM begins to exit, and would lose the log of the stop. */
    public static final class LastingManager extends LogManager {
        @Override
        public void reset() {}
    }
}

package io.ferrymq.container.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.container.app.Patience;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * A command that runs a server in the foreground, with its output added to a file. It ends with this JVM at the latest.
 * Owned by the thread that runs the tests; the shutdown hook only kills.
 */
final class ServerProcess {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    /** For a JVM that lives a few minutes, on few cores. */
    static final List<String> QUICK_JVM = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private static final Duration START_LIMIT = Duration.ofMinutes(4);

    private final ProcessBuilder command;
    private final Path output;
    private volatile Process process;
    /** Noted early, since a script that is ended first takes the way to its children with it. */
    private volatile List<ProcessHandle> children = List.of();

    ServerProcess(ProcessBuilder command, Path output) {
        this.command = command.redirectErrorStream(true).redirectOutput(Redirect.appendTo(output.toFile()));
        this.output = output;
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    /** Returns the options of a server's JVM, in a list that may be added to. */
    static List<String> jvmOptions(Map<String, ?> systemProperties) {
        List<String> options = new ArrayList<>(QUICK_JVM);
        // Soft references would keep the class loaders that a test expects to be collected.
        options.add("-XX:SoftRefLRUPolicyMSPerMB=0");
        systemProperties.forEach((name, value) -> options.add("-D" + name + "=" + value));
        return options;
    }

    /** Runs a command to its end, which must be a success, and returns what it printed. */
    static String run(ProcessBuilder command) {
        try {
            Process process = command.redirectErrorStream(true).start();
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as("%s printed: %s", command.command(), printed)
                    .isZero();
            return printed;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the command, also again after {@link #kill}, and waits until the server is ready. */
    void start(Callable<Boolean> ready) {
        try {
            Files.createDirectories(output.getParent());
            process = command.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Patience.await()
                .alias("the start of the server that writes " + output)
                .atMost(START_LIMIT)
                .pollInterval(Duration.ofMillis(200))
                .failFast("The server has ended; see " + output, () -> !process.isAlive())
                .until(ready);
        children = process.descendants().toList();
    }

    /** Ends the command and all that it has started, as {@code kill -9} does. */
    void kill() {
        if (process != null) {
            List<ProcessHandle> all = Stream.of(children.stream(), process.descendants(), Stream.of(process.toHandle()))
                    .flatMap(processes -> processes)
                    .toList();
            all.forEach(ProcessHandle::destroyForcibly);
            all.forEach(each -> Patience.await().until(() -> hasEnded(each)));
        }
    }

    /** An orphan that nobody reaps counts as alive for ever, but has no command any more. */
    private static boolean hasEnded(ProcessHandle process) {
        return !process.isAlive() || process.info().command().isEmpty();
    }
}

package io.ferrymq.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The real {@code ferry.jar serve} on a loopback port, which it keeps over restarts. Used by one thread at a time. */
public final class BrokerProcess implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("Ferry is ready on (ferrys?://[\\d.]+:(\\d+)) .*");
    private static final int PATIENCE_SECONDS = 60;

    /** The exit code comes once all the output has been read. */
    private record Run(Process process, CompletableFuture<Integer> exitCode) {}

    private final Path dataDirectory;
    private final List<String> options;
    private final List<String> output = new CopyOnWriteArrayList<>();
    private final List<String> jvmOptions = new ArrayList<>();
    private List<String> launcher = List.of();
    private String host = "127.0.0.1";
    private @Nullable Run run;
    private String url = "";
    private int port;

    /** Starts nothing yet. The options follow {@code serve --data DIR --listen ADDRESS}. */
    public BrokerProcess(Path dataDirectory, String... options) {
        this.dataDirectory = dataDirectory;
        this.options = List.of(options);
    }

    /** Returns {@code java -jar ferry.jar} with these arguments, tuned to start quickly. */
    public static ProcessBuilder command(String... arguments) {
        List<String> command = Programs.java();
        command.addAll(List.of("-jar", jar()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** Limits the heap to a size such as {@code 96m}. */
    public BrokerProcess withHeap(String size) {
        jvmOptions.add("-Xmx" + size);
        return this;
    }

    /** Gives it a fixed address, and a command that becomes the JVM, such as {@code nsenter}. */
    BrokerProcess at(String fixedHost, int fixedPort, List<String> through) {
        host = fixedHost;
        port = fixedPort;
        launcher = through;
        return this;
    }

    /** Returns once the broker is ready. */
    public BrokerProcess start() throws IOException {
        ProcessBuilder serve = command("serve", "--data", dataDirectory.toString(), "--listen", host + ":" + port);
        serve.command().addAll(options);
        serve.command().addAll(1, jvmOptions);
        serve.command().addAll(0, launcher);
        Run started = new Run(serve.redirectErrorStream(true).start(), new CompletableFuture<>());
        run = started;
        CompletableFuture<Matcher> ready = new CompletableFuture<>();
        Threads.start("broker-output", () -> follow(started, ready));
        Matcher line = ready.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
        url = line.group(1);
        port = Integer.parseInt(line.group(2));
        return this;
    }

    public String url() {
        return url;
    }

    public long pid() {
        return requireNonNull(run, "The broker was never started").process().pid();
    }

    public int port() {
        return port;
    }

    /** Returns the loopback port that its latest run has announced for a scheme, such as {@code http}. */
    public int portOf(String scheme) {
        return Pattern.compile(scheme + "://127\\.0\\.0\\.1:(\\d+)")
                .matcher(output())
                .results()
                .map(found -> Integer.parseInt(found.group(1)))
                .reduce((earlier, latest) -> latest)
                .orElseThrow(() -> new IllegalStateException("No " + scheme + " port in:\n" + output()));
    }

    /** Returns all that the broker has printed and logged, over all its runs. */
    public String output() {
        return String.join("\n", output);
    }

    /** Sends SIGTERM, and returns the exit code. */
    public int terminate() {
        Run running = requireNonNull(run, "The broker was never started");
        running.process().toHandle().destroy();
        return awaitExit(running);
    }

    /** Is {@code kill -9}, and does nothing to a broker that is not running. */
    public void kill() {
        if (run != null) {
            run.process().toHandle().destroyForcibly();
            awaitExit(run);
        }
    }

    public boolean isAlive() {
        return run != null && run.process().isAlive();
    }

    /** Waits until it ends by itself, and returns the exit code. */
    public int awaitEnd() {
        return awaitExit(requireNonNull(run, "The broker was never started"));
    }

    /** Stops it without a word to anybody, as when its machine hangs or dies. */
    public void freeze() throws IOException {
        Programs.run("kill", "-STOP", Long.toString(pid()));
    }

    public void thaw() throws IOException {
        Programs.run("kill", "-CONT", Long.toString(pid()));
    }

    public void killAndRestart() throws IOException {
        kill();
        start();
    }

    @Override
    public void close() {
        kill();
    }

    private void follow(Run followed, CompletableFuture<Matcher> ready) {
        try (BufferedReader lines = followed.process().inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                output.add(line);
                Matcher matcher = READY.matcher(line);
                if (matcher.matches()) {
                    ready.complete(matcher);
                }
            }
            followed.exitCode().complete(followed.process().waitFor());
        } catch (IOException | InterruptedException e) {
            followed.exitCode().completeExceptionally(e);
        }
        ready.completeExceptionally(new IOException("The broker ended before it was ready:\n" + output()));
    }

    private static int awaitExit(Run ending) {
        return ending.exitCode()
                .copy()
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    /** Returns the path of {@code ferry.jar}. */
    public static String jar() {
        try (InputStream path = requireNonNull(BrokerProcess.class.getResourceAsStream("jar-path.txt"))) {
            return new String(path.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.ferrymq.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A program in a JVM of its own, with a keyboard and a screen. */
public class ConsoleProgram implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 120;

    private final Path console;
    private final Process process;

    ConsoleProgram(List<String> javaArguments, Path console) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Collections.addAll(command, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8");
        command.addAll(javaArguments);
        this.console = console;
        this.process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(console.toFile())
                .start();
    }

    public void type(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Does what Ctrl-D does. */
    public void endInput() throws IOException {
        process.getOutputStream().close();
    }

    public void awaitOutput(String text) throws IOException {
        await().atMost(PATIENCE_SECONDS, SECONDS).until(() -> !process.isAlive() || output().contains(text));
        assertThat(output()).contains(text);
    }

    public int awaitExit() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE_SECONDS, SECONDS))
                .as("the program has ended")
                .isTrue();
        return process.exitValue();
    }

    /** Sends SIGTERM, which a JVM treats as it does Ctrl-C. */
    public void stop() throws InterruptedException {
        process.destroy();
        awaitExit();
    }

    public String output() throws IOException {
        return new String(Files.readAllBytes(console), UTF_8);
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}

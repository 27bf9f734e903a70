package io.ferrymq.demo;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The demo in a JVM of its own. */
final class DemoProcess implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 120;

    private final Path console;
    private final Process process;

    DemoProcess(Object port, Object brokerPort, Path data, Path console) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Collections.addAll(
                command, System.getProperty("payara.jvm.options").strip().split("\\s+"));
        Collections.addAll(command, "-XX:TieredStopAtLevel=1", "-classpath", System.getProperty("java.class.path"));
        Collections.addAll(command, Demo.class.getName(), System.getProperty("demo.ear"));
        Collections.addAll(command, port.toString(), brokerPort.toString(), data.toString());
        this.console = console;
        this.process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(console.toFile())
                .start();
    }

    void awaitOutput(String text) throws IOException {
        await().atMost(PATIENCE_SECONDS, SECONDS).until(() -> !process.isAlive() || output().contains(text));
        assertThat(output()).contains(text);
    }

    int awaitExit() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE_SECONDS, SECONDS))
                .as("the demo has ended")
                .isTrue();
        return process.exitValue();
    }

    /** Sends SIGTERM, which a JVM treats as it does Ctrl-C. */
    void stop() throws InterruptedException {
        process.destroy();
        awaitExit();
    }

    String output() throws IOException {
        return Files.readString(console);
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}

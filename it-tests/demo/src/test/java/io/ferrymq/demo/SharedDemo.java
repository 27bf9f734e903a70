package io.ferrymq.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.harness.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * One demo for all the test classes of a run, because a start takes seconds. A test takes it as a parameter, with
 * {@code @ExtendWith(SharedDemo.Resolver.class)}, and must put up with what other tests have left in it.
 */
public final class SharedDemo implements AutoCloseable {
    private final int port = Loopback.freePort();
    private final int brokerPort = Loopback.freePort();
    private final Path data;
    private final DemoProcess process;

    /** Starts the demo for the first test that asks. JUnit stops it after the last. */
    public static final class Resolver implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == SharedDemo.class;
        }

        @Override
        public SharedDemo resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return of(context);
        }
    }

    private SharedDemo() throws IOException {
        Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "demo-");
        data = folder.resolve("data");
        process = new DemoProcess(port, brokerPort, data, folder.resolve("console.txt"));
        process.awaitOutput(url(""));
    }

    public static SharedDemo of(ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(SharedDemo.class, key -> start(), SharedDemo.class);
    }

    private static SharedDemo start() {
        try {
            return new SharedDemo();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The address of a page, such as {@code orders}. */
    public String url(String page) {
        return "http://localhost:" + port + "/ferry-samples/" + page;
    }

    public String brokerUrl() {
        return "ferry://" + Loopback.ADDRESS + ":" + brokerPort;
    }

    public Path serverLog() {
        return data.resolve("server.log");
    }

    @Override
    public void close() throws InterruptedException {
        try (process) {
            process.stop();
        }
        assertThat(serverLog()).content().doesNotContain("SEVERE");
    }
}

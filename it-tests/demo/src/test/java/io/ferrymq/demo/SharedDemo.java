package io.ferrymq.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.harness.Loopback;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * One demo for all the test classes of a run, because a start takes seconds. A test takes it as a parameter, with
 * {@code @ExtendWith(SharedDemo.Resolver.class)}, and must put up with what other tests have left in it.
 */
public final class SharedDemo implements AutoCloseable {
    private static final String FERRY_JAR = "../../ra/cli/target/ferry.jar";
    private static final String PROGRAMS_CLASS_PATH =
            String.join(File.pathSeparator, FERRY_JAR, "../../ejb-samples/target/classes", "../../ejb-samples/console");

    private final int port = Loopback.freePort();
    private final int brokerPort = Loopback.freePort();
    private final Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "demo-");
    private final Path data = folder.resolve("data");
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

    public String consoleUrl() throws IOException {
        process.awaitOutput("Ctrl-C");
        return process.output().replaceFirst("(?s).*Its console is at (\\S+).*", "$1");
    }

    /** Starts one of the samples that run outside the server, as the manual does, but with this demo's broker. */
    public ConsoleProgram run(String mainClass, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        Collections.addAll(command, "-cp", PROGRAMS_CLASS_PATH, "-Djava.naming.provider.url=" + brokerUrl(), mainClass);
        Collections.addAll(command, arguments);
        return new ConsoleProgram(command, Files.createTempFile(folder, "console", ".txt"));
    }

    /** Connects as another program would. The client is loaded apart, because the server shares this class path. */
    JMSContext connect() throws IOException, ReflectiveOperationException {
        var client = new URLClassLoader(new URL[] {Path.of(FERRY_JAR).toUri().toURL()});
        return client.loadClass("io.ferrymq.jms.FerryConnectionFactory")
                .asSubclass(ConnectionFactory.class)
                .getConstructor(String.class)
                .newInstance(brokerUrl())
                .createContext();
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

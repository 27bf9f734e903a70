package io.ferrymq.container.server;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A page's commands that have been run to their end at the top of the checkout, as a reader would run them. */
record Shell(int exitCode, String output) {
    static final Path CHECKOUT = Path.of(System.getProperty("suite.checkout")).normalize();

    static Shell run(Page.Block commands) throws IOException, InterruptedException {
        Path output = Files.createTempFile(Files.createDirectories(Suite.path("shell")), "output", ".txt");
        ProcessBuilder shell = new ProcessBuilder("sh", "-ec", commands.text())
                .directory(CHECKOUT.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
        shell.environment().put("JDK_JAVA_OPTIONS", String.join(" ", ServerProcess.QUICK_JVM));
        shell.environment()
                .compute("PATH", (name, path) -> Path.of(ServerProcess.JAVA).getParent() + File.pathSeparator + path);
        Process process = shell.start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(2, MINUTES))
                    .as("the end of %s; see %s", commands, output)
                    .isTrue();
            return new Shell(process.exitValue(), Files.readString(output));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    void assertEnded(int expectedCode, String... phrases) {
        assertThat(output).contains(phrases);
        assertThat(exitCode).as(output).isEqualTo(expectedCode);
    }
}

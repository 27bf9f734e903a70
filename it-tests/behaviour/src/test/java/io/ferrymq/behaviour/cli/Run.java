package io.ferrymq.behaviour.cli;

import static io.ferrymq.behaviour.fixture.Waits.resultOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ferrymq.faults.BrokerProcess;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Set;

/** One finished run of {@code ferry.jar}, with its output and errors together. */
record Run(int exitCode, String output) {
    static Run of(Path home, String... arguments) throws Exception {
        return withInput("", home, arguments);
    }

    /** The home folder is the test's, so that a default can touch nothing else. */
    static Run withInput(String input, Path home, String... arguments) throws Exception {
        ProcessBuilder command = BrokerProcess.command(arguments);
        command.command().add(1, "-Duser.home=" + home);
        return of(command, input);
    }

    static Run of(ProcessBuilder command, String input) throws Exception {
        command.environment().keySet().removeAll(Set.of("FERRY_USER", "FERRY_PASSWORD"));
        Process process = command.redirectErrorStream(true).start();
        try {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            resultOf(process.onExit());
            return new Run(
                    process.exitValue(), new String(process.getInputStream().readAllBytes(), UTF_8));
        } finally {
            process.destroyForcibly();
        }
    }

    void assertEnded(int expectedCode, String... phrases) {
        assertThat(output).contains(phrases).doesNotContain("\tat ");
        assertThat(exitCode).as(output).isEqualTo(expectedCode);
    }
}

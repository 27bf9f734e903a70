package io.ferrymq.behaviour.cli;

import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.faults.BrokerProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The real jar under a shell's redirections, which the tests beside the commands can only imitate. */
@EnabledOnOs(OS.LINUX)
class PipesTest {
    @RegisterExtension
    final Rig rig = new Rig();

    @TempDir
    Path home;

    @BeforeEach
    void startBroker() throws Exception {
        rig.start();
    }

    @Test
    void aBodyPassesThroughStandardInputAndOutputUnchanged() throws Exception {
        byte[] body = new byte[200_000];
        new Random(1).nextBytes(body);
        Files.write(home.resolve("sent"), body);

        shell("cat sent | ferry send orders && ferry receive orders --count 1 > received")
                .assertEnded(0, "Sent a bytes message");

        assertThat(home.resolve("received")).hasBinaryContent(body);
    }

    @Test
    void aFullOrClosedOutputLosesNothing() throws Exception {
        String longerThanAPipe = "x".repeat(200_000);
        send(rig.direct().context(), ORDERS, longerThanAPipe);

        shell("ferry receive orders --wait 0 > /dev/full").assertEnded(1, "No space left");
        shell("ferry receive orders --wait 0 | head -c 3").assertEnded(0, "xxx", "Broken pipe");
        shell("ferry receive orders --wait 0 <&- >&-").assertEnded(1, "Cannot write");

        assertThat(rig.direct().contentOf(ORDERS)).containsExactly(longerThanAPipe);
    }

    /** The tests' class path has libraries that the jar lacks. */
    @Test
    void theJarAloneCanAdministerABroker() throws Exception {
        send(rig.direct().context(), ORDERS, "hello");

        shell("ferry browse orders --json").assertEnded(0, "\"text\":\"hello\"", "\"next\":null");
    }

    @Test
    void aClosedInputIsNoBody() throws Exception {
        shell("ferry send orders --lines <&-").assertEnded(1, "Standard input is closed", "No line was sent");
    }

    @Test
    void aTerminalGetsNoControlCharactersThoughTheInputIsRedirected() throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/script")), "util-linux's script provides the terminal");
        send(rig.direct().context(), ORDERS, "before\u001b[2Jafter");

        shell("/usr/bin/script -qec \"" + jar() + " receive orders --count 1 < /dev/null\" /dev/null")
                .assertEnded(0, "before\\u001b[2Jafter");
    }

    private static String jar() {
        return "'" + String.join("' '", BrokerProcess.command().command()) + "'";
    }

    private Run shell(String script) throws Exception {
        ProcessBuilder shell = new ProcessBuilder(List.of("sh", "-c", "ferry() { " + jar() + " \"$@\"; }; " + script));
        shell.environment().put("FERRY_URL", rig.url());
        shell.environment().put("LC_ALL", "C");
        return Run.of(shell.directory(home.toFile()), "");
    }
}

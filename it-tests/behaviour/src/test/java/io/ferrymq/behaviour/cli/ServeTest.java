package io.ferrymq.behaviour.cli;

import static io.ferrymq.behaviour.fixture.Texts.next;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static io.ferrymq.behaviour.fixture.Texts.takeCounted;
import static io.ferrymq.behaviour.network.Rig.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.network.Client;
import io.ferrymq.behaviour.network.Rig;
import io.ferrymq.faults.BrokerProcess;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ServeTest {
    private static final int FAILURE = 1;
    private static final int MISTAKE = 2;
    private static final int TERMINATED = 128 + 15;

    @RegisterExtension
    final Rig rig = new Rig();

    @TempDir
    Path home;

    @Test
    void itSaysWhereItIsAndStopsCleanlyOnSigterm() throws IOException {
        BrokerProcess broker = rig.process().start();
        assertThat(broker.output())
                .contains("ready on ferry://127.0.0.1:" + broker.port() + " with its data in " + rig.directory());
        JMSContext context = rig.client(broker.url()).context();
        send(context, ORDERS, "a", "b", "c");
        JMSConsumer consumer = context.createConsumer(ORDERS);
        next(consumer);

        assertThat(broker.terminate()).isEqualTo(TERMINATED);

        assertThat(broker.output()).endsWith("Ferry has stopped.").doesNotContain("WARNING", "SEVERE");
        broker.start();
        assertThat(takeCounted(consumer, 2)).containsExactly("b#1", "c#1");
    }

    @Test
    void itReadsAConfigFileAsAWindowsEditorSavesItAndOptionsOverrideThat() throws IOException {
        Path config = config("\uFEFFMAXMESSAGESIZE = 2 kib  \r\n\r\n# One client\r\n  maxConnections:1 \r\n");
        BrokerProcess broker = rig.process("--config", config.toString(), "--maxConnections", "2")
                .start();
        Client client = rig.client(broker.url(), "connectTimeout=0");
        client.context();
        JMSContext second = client.context();

        assertThatThrownBy(client::context).hasMessageContaining("maxConnections of 2");
        assertThatThrownBy(() -> send(second, ORDERS, "x".repeat(3000))).hasMessageContaining("maxMessageSize is 2048");
    }

    @Test
    void aWindowsPathIsNotSilentlyMisread() throws Exception {
        Path config = config("# In C:\\ferry\nusers = C:\\ferry\\new\\staff.properties\n");

        serve("--config", config.toString()).assertEnded(MISTAKE, "Line 2 of " + config, "backslash");
    }

    @Test
    void aMisspeltSettingIsNamedWithTheRightOnes() throws Exception {
        serve("--config", config("maxMesageSize=1MiB").toString())
                .assertEnded(MISTAKE, "'maxMesageSize'", "maxMessageSize");
        serve("--maxMesageSize", "1MiB").assertEnded(MISTAKE, "'--maxMesageSize'", "--maxMessageSize");
    }

    @Test
    void aWrongValueIsNamedWithWhatIsAllowed() throws Exception {
        serve("--maxConnections", "many").assertEnded(MISTAKE, "maxConnections is 'many'", "a whole number");
    }

    @Test
    void aMissingConfigFileIsNamed() throws Exception {
        serve("--config", home.resolve("absent.properties").toString()).assertEnded(MISTAKE, "absent.properties");
    }

    @Test
    void aTakenPortIsNamed() throws Exception {
        rig.start();
        String taken = "127.0.0.1:" + rig.port();

        Run.of(home, "serve", "--listen", taken)
                .assertEnded(MISTAKE, "Cannot listen on " + taken, "set listen to another");
    }

    @Test
    void aLockedDirectoryIsNamedWithItsHolder() throws Exception {
        rig.start();

        serve().assertEnded(
                        FAILURE,
                        rig.directory().toString(),
                        Long.toString(ProcessHandle.current().pid()));
    }

    @Test
    void helpListsTheCommandsAndTheSettings() throws Exception {
        Run.of(home).assertEnded(MISTAKE, "serve", "user");
        Run.of(home, "--help").assertEnded(0, "serve", "user");
        serve("--help").assertEnded(0, "--data", "--listen", "--config", "--keyStore", "--memoryBudget");
    }

    private Run serve(String... options) throws Exception {
        Stream<String> where = Stream.of("serve", "--data", rig.directory().toString(), "--listen", "127.0.0.1:0");
        return Run.of(home, Stream.concat(where, Stream.of(options)).toArray(String[]::new));
    }

    private Path config(String text) throws IOException {
        return Files.writeString(home.resolve("ferry.properties"), text);
    }
}

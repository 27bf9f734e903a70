package io.ferrymq.behaviour.embedded;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Texts.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.DataDirectory;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest extends Behaviour {
    private static final String TWO_KIB = "x".repeat(2048);

    private final Path folder = broker.closeLater(new DataDirectory()).path();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "\"\"                                  | url                   | embedded:DIRECTORY",
                "/var/lib/shop                         | '/var/lib/shop'       | embedded:DIRECTORY",
                "embedded:                             | 'embedded:'           | embedded:DIRECTORY",
                "amqp://localhost                      | 'amqp://localhost'    | embedded",
                "embedded:data?memoryBugdet=1MiB       | 'memoryBugdet'        | memoryBudget",
                "embedded:data?memoryBudget=lots       | memoryBudget is 'lots' | 64MiB",
                "embedded:data?memoryBudget=-1         | memoryBudget is '-1'  | from 0",
                "embedded:data?maxMessageSize=2GiB     | maxMessageSize is '2GiB' | to 1073741824",
                "embedded:data?trustedPackages=a b     | trustedPackages       | commas",
                "embedded:data?clientId                | no value              | name=value",
                "embedded:data?clientId=100%           | 'clientId'            | %25"
            })
    void aMistakeInTheUrlIsNamedWithWhatIsAllowed(String url, String mistake, String allowed) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new FerryConnectionFactory(url))
                .withMessageContainingAll(mistake, allowed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "?password=hunter2",
                "amqp:x?password=hunter2",
                "embedded:x?pasword=hunter2",
                "embedded:x?password=hunter2%",
                "embedded:x?password:hunter2"
            })
    void aRefusalNeverRepeatsAPassword(String url) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new FerryConnectionFactory(url))
                .withMessageNotContaining("hunter2");
    }

    @Test
    void aUrlMayHaveStraySpacesAnyLetterCaseAndAnyDirectory() {
        Path directory = folder.resolve("new folder/größer 100%+");
        JMSContext context = connect(" EMBEDDED:" + directory + " ? ClientID = a%26b+c & ");

        assertThat(context.getClientID()).isEqualTo("a&b+c");
        assertThat(directory).isNotEmptyDirectory();
    }

    @Test
    void aConfigFileMayHaveAByteOrderMarkWindowsLineEndsAndStraySpaces() throws IOException {
        JMSContext context =
                connect(withConfig("\uFEFFmaxMessageSize = 2 KiB \t\r\n\r\n# größer\r\n  memoryBudget: 1m  \r\n"));

        assertThatThrownBy(() -> send(context, ORDERS, TWO_KIB)).hasMessageContaining("maxMessageSize is 2048");
    }

    @Test
    void theUrlOutranksTheConfigFile() throws IOException {
        JMSContext context = connect(withConfig("maxMessageSize=1KiB") + "&maxMessageSize=4KiB");
        send(context, ORDERS, TWO_KIB);

        assertThat(drain(context, ORDERS)).containsExactly(TWO_KIB);
    }

    @ParameterizedTest
    @CsvSource({"maxMessagSize=1KiB, maxMessagSize, maxMessageSize", "memoryBudget=lots, lots, 64MiB"})
    void aMistakeInTheConfigFileStopsTheStartUntilItIsMended(String line, String mistake, String allowed)
            throws IOException {
        String url = withConfig(line);
        assertThatThrownBy(() -> connect(url))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContainingAll(mistake, allowed);

        assertThat(drain(connect(withConfig("")), ORDERS)).isEmpty();
    }

    @Test
    void aConfigFileThatIsMissingIsNamed() {
        Path missing = folder.resolve("missing.properties");

        assertThatThrownBy(() -> connect(broker.directory().url() + "?config=" + missing))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContaining(missing.toString());
    }

    @Test
    void aDataDirectoryThatCannotBeMadeIsNamedWithTheFix() throws IOException {
        Path underAFile = Files.createFile(folder.resolve("file")).resolve("data");

        assertThatThrownBy(() -> connect("embedded:" + underAFile))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContainingAll(underAFile.toString(), "Set dataDirectory");
    }

    private String withConfig(String content) throws IOException {
        return broker.directory().url() + "?config=" + Files.writeString(folder.resolve("ferry.properties"), content);
    }

    private JMSContext connect(String url) {
        return broker.closeLater(
                broker.closeLater(new FerryConnectionFactory(url)).createContext());
    }
}

package io.ferrymq.replication;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.broker.embedded.EmbeddedBroker;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeSettingsTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''  | a=localhost:1,b=localhost:2,c=localhost:3 | node is not set
            a   | ''                                        | peers is not set
            d   | a=localhost:1,b=localhost:2,c=localhost:3 | node is d, which is not in peers
            a   | a=localhost:1,b=localhost:2               | 3 to 7 nodes
            a   | a=localhost:1,A=localhost:2,c=localhost:3 | different names and addresses
            a   | a=localhost:1,b=localhost:1,c=localhost:3 | different names and addresses
            a   | a=localhost:0,b=localhost:2,c=localhost:3 | such as a=10.0.0.1:7264
            a   | localhost:1,localhost:2,localhost:3       | such as a=10.0.0.1:7264
            a~b | a=localhost:1,b=localhost:2,c=localhost:3 | one of the names in peers
            a   | a=0.0.0.0:1,b=localhost:2,c=localhost:3   | has no users
            """)
    void aMistakeStopsTheStart(String node, String peers, String message) {
        assertThatThrownBy(() -> Node.start(directory, settings(node, peers), failure -> {}))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining(message);
    }

    @Test
    void letterCaseSpacesAndOrderDoNotMatter() {
        Settings sloppy = settings(" B ", "c = LocalHost:3 , B=localhost,a=localhost:1,");
        NodeSettings node = NodeSettings.of(sloppy, EmbeddedBroker.usersOf(directory, sloppy));
        assertThat(node.self()).hasToString("b=localhost:7264");
        assertThat(node.peers()).hasToString("[a=localhost:1, b=localhost:7264, c=localhost:3]");
    }

    @Test
    void anEmbeddedBrokerIsNoNode() {
        assertThatThrownBy(() -> EmbeddedBroker.start(directory, settings("a", "")))
                .hasMessageContaining("An embedded broker cannot be a node");
    }

    private static Settings settings(String node, String peers) {
        return new Settings(Map.of("node", node, "peers", peers));
    }
}

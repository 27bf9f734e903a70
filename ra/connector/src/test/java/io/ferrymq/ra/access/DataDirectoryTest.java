package io.ferrymq.ra.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.protocol.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataDirectoryTest {
    private static final Path HOME = absolute("/home/user");
    private static final Path TEMPORARY = absolute("/scratch");
    private static final Path UNDER_HOME = HOME.resolve(".ferry/data");

    @ParameterizedTest
    @ValueSource(strings = {"com.sun.aas.instanceRoot", "jboss.server.data.dir", "server.config.dir", "catalina.base"})
    void defaultIsInTheServerInstancesOwnFolder(String property) {
        Path instance = absolute("/opt/server/instance");

        assertThat(defaultWith(property, instance)).isEqualTo(instance.resolve("ferry"));
    }

    @Test
    void withoutAKnownServerTheDefaultIsUnderTheUsersHome() {
        assertThat(defaultWith("user.dir", absolute("/opt/application"))).isEqualTo(UNDER_HOME);
    }

    @Test
    void instanceInTheTemporaryFolderIsPassedOver() {
        assertThat(defaultWith("catalina.base", TEMPORARY.resolve("server"))).isEqualTo(UNDER_HOME);
        assertThat(defaultWith("catalina.base", absolute("/opt/../scratch/server")))
                .isEqualTo(UNDER_HOME);
    }

    @Test
    void throwAwayInstanceOfAnEmbeddedServerIsPassedOver() {
        assertThat(defaultWith("com.sun.aas.instanceRoot", absolute("/opt/gfembed123tmp")))
                .isEqualTo(UNDER_HOME);
    }

    @Test
    void instanceRelativeToTheWorkingDirectoryIsPassedOver() {
        assertThat(defaultWith("catalina.base", Path.of("server"))).isEqualTo(UNDER_HOME);
    }

    @Test
    void userWithoutAHomeIsToldToSetADirectory() {
        assertThatThrownBy(() -> defaultWith("user.home", "?")).hasMessageContaining("Set dataDirectory");
    }

    @Test
    void relativeDirectoryIsRefused() {
        assertThatThrownBy(() -> locationWith(Map.of("dataDirectory", "data")))
                .hasMessageContainingAll("dataDirectory is 'data'", "absolute path");
    }

    @Test
    void directoryAndUrlTogetherAreRefused() {
        assertThatThrownBy(() -> locationWith(Map.of("dataDirectory", HOME.toString(), "url", "embedded:" + HOME)))
                .hasMessageContaining("Both url and dataDirectory are set");
    }

    @Test
    void systemPropertyServesOnlyWhileTheAdaptersOwnIsUnset() {
        Path fromSystem = absolute("/data/system");
        Path fromServer = absolute("/data/server");
        System.setProperty("ferry.dataDirectory", fromSystem.toString());
        try {
            assertThat(locationWith(Map.of())).isEqualTo(fromSystem);
            assertThat(locationWith(Map.of("dataDirectory", fromServer.toString())))
                    .isEqualTo(fromServer);
        } finally {
            System.clearProperty("ferry.dataDirectory");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "com.sun.aas.instanceName, node1",
        "jboss.domain.base.dir, /opt/wildfly/domain",
        "jboss.server.default.config, standalone-ha.xml",
        "sun.java.command, jboss-modules.jar org.jboss.as.standalone --server-config=standalone-full-ha.xml",
        "sun.java.command, jboss-modules.jar org.jboss.as.standalone -c fha -b 127.0.0.1"
    })
    void serverThatIsOneOfSeveralGetsNoBrokerOfItsOwnUnasked(String property, String value) {
        assertThatThrownBy(() -> defaultWith(inWildFly(), property, value))
                .hasMessageContainingAll("one of several", "Set url", "dataDirectory");
    }

    @ParameterizedTest
    @CsvSource({
        "com.sun.aas.instanceName, server",
        "sun.java.command, /opt/ha/jboss-modules.jar org.jboss.as.standalone -c standalone-full.xml"
    })
    void serverOnItsOwnGetsTheDefault(String property, String value) {
        assertThat(defaultWith(inWildFly(), property, value)).isEqualTo(absolute("/opt/data/ferry"));
    }

    @Test
    void aClusteredWildFlyIsKnownByWhatItsConfigurationHoldsWhateverItsName(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("cluster.xml"), "<subsystem xmlns='urn:jboss:domain:jgroups:9.0'/>");
        Files.writeString(folder.resolve("alone.xml"), "<subsystem xmlns='urn:jboss:domain:jca:6.0'/>");
        Properties system = inWildFly();
        system.setProperty("jboss.server.config.dir", folder.toString());

        assertThatThrownBy(() -> defaultWith(system, "sun.java.command", "org.jboss.as.standalone -c cluster.xml"))
                .hasMessageContaining("one of several");
        assertThat(defaultWith(system, "sun.java.command", "org.jboss.as.standalone -c alone.xml"))
                .isEqualTo(absolute("/opt/data/ferry"));
    }

    private static Properties inWildFly() {
        Properties system = new Properties();
        system.setProperty("jboss.server.data.dir", absolute("/opt/data").toString());
        return system;
    }

    private static Path defaultWith(String property, Object value) {
        return defaultWith(new Properties(), property, value);
    }

    private static Path defaultWith(Properties system, String property, Object value) {
        system.setProperty("user.home", HOME.toString());
        system.setProperty("java.io.tmpdir", TEMPORARY.toString());
        system.setProperty(property, value.toString());
        return DataDirectory.byDefault(system);
    }

    private static Path locationWith(Map<String, String> properties) {
        return Path.of(new AdapterSettings(new Settings(properties)).brokerUrl().location());
    }

    private static Path absolute(String path) {
        return Path.of(path).toAbsolutePath();
    }
}

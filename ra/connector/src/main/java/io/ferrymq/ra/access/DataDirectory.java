package io.ferrymq.ra.access;

import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.support.Text;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Properties;

/** Chooses where an embedded broker keeps its data: somewhere that is still there after a restart. */
final class DataDirectory {
    /** Each server's name for its instance's own lasting folder: Payara and GlassFish, WildFly, Liberty, TomEE. */
    private static final List<String> INSTANCE_FOLDERS =
            List.of("com.sun.aas.instanceRoot", "jboss.server.data.dir", "server.config.dir", "catalina.base");

    /** Embedded Payara and GlassFish name their throw-away instances so, wherever they are told to put them. */
    private static final String THROW_AWAY_INSTANCE = "gfembed";

    private DataDirectory() {}

    static Path parse(String text) {
        try {
            Path directory = Path.of(text);
            if (directory.isAbsolute()) {
                return directory;
            }
        } catch (InvalidPathException e) {
            // Refused below, like any other value that is not an absolute path.
        }
        throw new SettingException("dataDirectory is " + Text.quote(text)
                + ". It must be an absolute path, since a server's working directory can change.");
    }

    /** Refuses on a member of a cluster, where each would get a broker that the others cannot see. */
    static Path byDefault(Properties system) {
        if (Clusters.hasAsMember(system)) {
            throw new SettingException("This server is one of several, and neither url nor dataDirectory is set, so it"
                    + " would get a broker that the others cannot see. Set url to the broker that they share, or"
                    + " dataDirectory if each is meant to have its own.");
        }
        Path temporary =
                Path.of(system.getProperty("java.io.tmpdir")).toAbsolutePath().normalize();
        return INSTANCE_FOLDERS.stream()
                .map(system::getProperty)
                .filter(Objects::nonNull)
                .map(folder -> Path.of(folder).normalize())
                .filter(folder -> folder.isAbsolute() && !folder.startsWith(temporary))
                .filter(folder -> !String.valueOf(folder.getFileName()).startsWith(THROW_AWAY_INSTANCE))
                .map(folder -> folder.resolve("ferry"))
                .findFirst()
                .orElseGet(() -> BrokerUrl.dataDirectoryUnderHome(system));
    }
}

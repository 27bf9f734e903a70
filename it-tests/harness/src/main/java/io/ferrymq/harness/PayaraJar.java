package io.ferrymq.harness;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.glassfish.embeddable.GlassFish;

/** The files that embedded Payara carries in its jar. */
final class PayaraJar {
    private static final List<String> CONFIGURATION = List.of(
            "config/admin-keyfile",
            "config/cacerts.p12",
            "config/keyfile",
            "config/keystore.p12",
            "config/login.conf",
            "config/server.policy",
            "org/glassfish/web/embed/default-web.xml");

    private PayaraJar() {}

    static InputStream open(String name) {
        return requireNonNull(GlassFish.class.getResourceAsStream("/" + name), () -> "Payara's jar has no " + name);
    }

    /** Payara does this itself only for an instance folder of its own making. */
    static void furnish(Path instanceFolder) {
        try {
            Files.createDirectories(instanceFolder.resolve("docroot"));
            Path config = Files.createDirectories(instanceFolder.resolve("config"));
            for (String name : CONFIGURATION) {
                try (InputStream content = open(name)) {
                    Files.copy(content, config.resolve(Path.of(name).getFileName()), REPLACE_EXISTING);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.ferrymq.harness;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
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

    /** To deploy an application client, Payara copies these out of a module that only its distribution has. */
    private static final List<String> CLIENT_LAUNCHERS = List.of(
            "org/glassfish/appclient/client/AppClientFacade.class",
            "org/glassfish/appclient/client/AppClientGroupFacade.class");

    /** The least that Payara can parse. It logs an error without them, even though nothing here uses Java Web Start. */
    private static final String WEB_START_SETTINGS =
            "defaulted=/jnlp:/none\nmerged=/jnlp:/none\nstatic.refs=none\ndynamic.refs=none\n";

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
            Files.writeString(config.resolve("client-jnlp-config.properties"), WEB_START_SETTINGS);
            writeClientModule(Files.createDirectories(instanceFolder.resolve("modules")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeClientModule(Path modules) throws IOException {
        try (var jar = new ZipOutputStream(Files.newOutputStream(modules.resolve("gf-client-module.jar")))) {
            for (String name : CLIENT_LAUNCHERS) {
                jar.putNextEntry(new ZipEntry(name));
                try (InputStream content = open(name)) {
                    content.transferTo(jar);
                }
            }
        }
    }
}

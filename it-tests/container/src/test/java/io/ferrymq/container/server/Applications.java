package io.ferrymq.container.server;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.hamcrest.Matcher;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** What servers do to an archive before they deploy it. */
final class Applications {
    private Applications() {}

    static String nameOf(Archive<?> application) {
        return application.getName().substring(0, application.getName().lastIndexOf('.'));
    }

    static boolean has(Archive<?> war, Class<?> bean) {
        return war.contains("WEB-INF/classes/" + bean.getName().replace('.', '/') + ".class");
    }

    /** Gives a web application that has one of the beans that bean's resource, as {@code WEB-INF/<name>}. */
    static void addDescriptor(Archive<?> application, Map<Class<?>, String> resourcesByBean, String name) {
        resourcesByBean.forEach((bean, resource) -> {
            if (application instanceof WebArchive war && has(war, bean)) {
                war.addAsWebInfResource(resource, name);
            }
        });
    }

    /** Puts the jars that tests and beans use into a folder, for a server to share among its applications. */
    static Path copyLibraries(Path folder) {
        try {
            Files.createDirectories(folder);
            for (Class<?> type : List.of(Assertions.class, Awaitility.class, Matcher.class)) {
                Path jar = Path.of(
                        type.getProtectionDomain().getCodeSource().getLocation().toURI());
                Files.copy(jar, folder.resolve(jar.getFileName()));
            }
            return folder;
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the text of one of the suite's own resources. */
    static String resource(String name) {
        try (InputStream content = Applications.class.getClassLoader().getResourceAsStream(name)) {
            return new String(content.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path export(Archive<?> application, Path folder) {
        Path file = folder.resolve(application.getName());
        application.as(ZipExporter.class).exportTo(file.toFile(), true);
        return file;
    }
}

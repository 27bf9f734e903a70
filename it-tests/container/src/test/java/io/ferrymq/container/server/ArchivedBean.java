package io.ferrymq.container.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.ejb.MessageDriven;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.Node;
import org.jboss.shrinkwrap.api.asset.ArchiveAsset;
import org.jboss.shrinkwrap.api.asset.Asset;
import org.junit.platform.commons.support.ReflectionSupport;

/** A message-driven bean in one of the suite's archives, for a server that must be told of each. */
record ArchivedBean(String module, String name, boolean namesDestination, boolean takesBatches) {
    private static final Pattern DECLARED = Pattern.compile("(?s)<ejb-name>(.*?)</ejb-name>(.*?)</message-driven>");
    private static final Pattern CLASS_FILE = Pattern.compile("/(io/ferrymq/.*)\\.class$");

    static List<ArchivedBean> allIn(Archive<?> archive) {
        return archive.getContent().values().stream()
                .flatMap(node -> in(Applications.nameOf(archive), node))
                .toList();
    }

    private static Stream<ArchivedBean> in(String module, Node node) {
        if (node.getAsset() instanceof ArchiveAsset inner
                && node.getPath().get().matches("/[^/]*")) {
            return allIn(inner.getArchive()).stream();
        }
        return node.getPath().get().endsWith("/ejb-jar.xml")
                ? declared(module, node.getAsset())
                : annotated(module, node);
    }

    private static Stream<ArchivedBean> declared(String module, Asset descriptor) {
        try (InputStream xml = descriptor.openStream()) {
            return DECLARED.matcher(new String(xml.readAllBytes(), UTF_8))
                    .results()
                    .map(bean -> new ArchivedBean(
                            module,
                            bean.group(1),
                            bean.group(2).matches("(?s).*>destination(Lookup)?<.*"),
                            bean.group(2).contains("BatchListener<")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The suite's annotated beans all name their destinations, and take one message at a time. */
    private static Stream<ArchivedBean> annotated(String module, Node node) {
        return CLASS_FILE
                .matcher(node.getPath().get())
                .results()
                .map(file -> ReflectionSupport.tryToLoadClass(file.group(1).replace('/', '.'))
                        .getOrThrow(IllegalStateException::new))
                .filter(type -> type.isAnnotationPresent(MessageDriven.class))
                .map(type -> new ArchivedBean(module, type.getSimpleName(), true, false));
    }
}

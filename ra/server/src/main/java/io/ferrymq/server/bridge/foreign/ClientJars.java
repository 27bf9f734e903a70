package io.ferrymq.server.bridge.foreign;

import io.ferrymq.protocol.support.Text;
import io.ferrymq.server.bridge.BridgeConfig;
import jakarta.jms.Message;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** A bridge's {@code classPath}. Its classes see the JDK and the Messaging API, and nothing of Ferry or an application. */
final class ClientJars {
    private static final String API = "jakarta.jms.";

    private static final Map<String, URLClassLoader> LASTING = new ConcurrentHashMap<>();

    private final List<URL> urls;

    private ClientJars(List<URL> urls) {
        this.urls = urls;
    }

    /** Reads jars and folders with commas between them. A folder stands for its classes and for the jars in it. */
    static ClientJars in(BridgeConfig bridge) {
        List<URL> urls = new ArrayList<>();
        for (String written :
                bridge.settings().get(ForeignBridgeKind.CLASS_PATH).split(",", -1)) {
            String entry = written.strip();
            try {
                if (!entry.isEmpty()) {
                    // As java -cp has it.
                    add(Path.of(entry.replaceFirst("[/\\\\]\\*(\\.jar)?$", "")), urls);
                }
            } catch (IOException | InvalidPathException e) {
                throw bridge.mistake(
                        ForeignBridgeKind.CLASS_PATH.name(),
                        "has " + Text.quote(entry) + ", which cannot be used: " + e.getMessage() + ".");
            }
        }
        if (urls.isEmpty()) {
            throw bridge.mistake(
                    ForeignBridgeKind.CLASS_PATH.name(),
                    "is missing. List the other provider's client jars, or folders of them, with commas between.");
        }
        return new ClientJars(urls);
    }

    /**
     * Returns the same loader for as long as the JVM runs. A client's own threads can keep a loader alive, so a node
     * that made one each time it took the lead would pile up both.
     */
    URLClassLoader lastingLoader(String bridge) {
        return LASTING.computeIfAbsent(bridge + urls, unused -> newLoader());
    }

    URLClassLoader newLoader() {
        ClassLoader apiOnly = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!name.startsWith(API)) {
                    throw new ClassNotFoundException(name);
                }
                return Class.forName(name, false, Message.class.getClassLoader());
            }
        };
        return new URLClassLoader(urls.toArray(new URL[0]), apiOnly);
    }

    private static void add(Path path, List<URL> urls) throws IOException {
        if (!path.isAbsolute()) {
            throw new IOException("it is not an absolute path");
        }
        if (Files.isDirectory(path)) {
            try (Stream<Path> files = Files.list(path)) {
                for (Path jar : files.filter(ClientJars::isJar).sorted().toList()) {
                    add(jar, urls);
                }
            }
        } else if (Files.exists(path)) {
            checkJar(path);
        } else {
            throw new IOException("there is no such file or folder");
        }
        urls.add(path.toUri().toURL());
    }

    /** A class loader would pass over a bad one in silence. */
    private static void checkJar(Path path) throws IOException {
        try {
            new ZipFile(path.toFile()).close();
        } catch (IOException e) {
            throw new IOException(path.getFileName() + " is not a readable jar (" + e.getMessage() + ")", e);
        }
    }

    private static boolean isJar(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".jar") && Files.isRegularFile(file);
    }
}

package io.ferrymq.container.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Chooses the server and the broker that the suite runs on, and where it keeps its files. */
public final class Suite {
    public static final Path RAR = Path.of(System.getProperty("suite.rar")).normalize();

    private static final Path RUN = newRunFolder();

    private Suite() {}

    /** Returns a place that no earlier run has used. */
    public static Path path(String name) {
        return RUN.resolve(name);
    }

    /** Returns the properties that lead an adapter to its broker. Adapters of different names may run side by side. */
    public static Map<String, String> adapterProperties(String name) {
        return Map.of("dataDirectory", dataDirectory(name).toString());
    }

    public static Path dataDirectory(String adapterName) {
        return path("data").resolve(adapterName);
    }

    static Server startServer() {
        System.setProperty(
                Names.DATA_DIRECTORY_PROPERTY, dataDirectory(Names.ADAPTER).toString());
        Server server = new Payara(path("payara"));
        server.deployAdapter(adapterProperties(Names.ADAPTER));
        return server;
    }

    private static Path newRunFolder() {
        try {
            Path runs = Files.createDirectories(Path.of(System.getProperty("suite.folder")));
            return Files.createTempDirectory(runs, "run").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

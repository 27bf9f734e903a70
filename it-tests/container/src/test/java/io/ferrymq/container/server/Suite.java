package io.ferrymq.container.server;

import io.ferrymq.faults.BrokerProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Chooses the server and the broker that the suite runs on, and where it keeps its files. */
public final class Suite {
    public static final Path RAR = Path.of(System.getProperty("suite.rar")).normalize();

    private static final Path RUN = newRunFolder();
    /** Null if adapters embed their brokers. */
    private static final BrokerProcess REMOTE =
            Run.CURRENT.hasRemoteBroker() ? RemoteBroker.start(path("broker")) : null;

    static {
        if (REMOTE != null) {
            Runtime.getRuntime().addShutdownHook(new Thread(REMOTE::close));
        }
    }

    private Suite() {}

    /** Returns a place that no earlier run has used. */
    public static Path path(String name) {
        return RUN.resolve(name);
    }

    /** Returns the properties that lead an adapter to its broker. Adapters of different names may run side by side. */
    public static Map<String, String> adapterProperties(String name) {
        return REMOTE == null
                ? Map.of("dataDirectory", dataDirectory(name).toString())
                : remoteProperties(REMOTE.url());
    }

    /** Returns the properties of an adapter that signs on to the remote broker at this URL. */
    public static Map<String, String> remoteProperties(String url) {
        return Map.of("url", url, "user", Account.ADAPTER.user(), "password", Account.ADAPTER.password());
    }

    /** Tells whether these are {@link #remoteProperties}, for which each server's page has an example. */
    static boolean areRemote(Map<String, String> properties) {
        return properties.keySet().equals(remoteProperties("").keySet());
    }

    /** Only for tests with the tag {@link Names#REMOTE_BROKER}, which must leave it running. */
    public static BrokerProcess remoteBroker() {
        return REMOTE;
    }

    public static Path dataDirectory(String adapterName) {
        return path("data").resolve(adapterName);
    }

    /** Returns a file that the {@code servers} profile has fetched. */
    static Path download(String name) {
        return Path.of(System.getProperty("suite.downloads"), name);
    }

    /** Returns the system properties that {@link Names} promises to applications. */
    static Map<String, String> systemProperties(String transactionManager) {
        return Map.of(
                Names.TRANSACTION_MANAGER_PROPERTY,
                transactionManager,
                Names.DATA_DIRECTORY_PROPERTY,
                dataDirectory(Names.ADAPTER).toString());
    }

    /** Whether the server is a {@link ManagedServer}. */
    public static boolean isManaged() {
        return Run.CURRENT.server().isManaged();
    }

    /** A managed server runs these with the embedded broker only, since its other pass is the longer one. */
    public static boolean hasTimeForLongTests() {
        return !isManaged() || REMOTE == null;
    }

    /** Starts a server with the adapter. A second one must be managed, and have the remote broker. */
    public static Server startServer(String name) {
        Server server = Run.CURRENT.server().start(path(name));
        server.deployAdapter(adapterProperties(Names.ADAPTER));
        return server;
    }

    private static Path newRunFolder() {
        try {
            Path runs = Files.createDirectories(Path.of(System.getProperty("suite.folder")));
            return Files.createTempDirectory(runs, Run.CURRENT + "-").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

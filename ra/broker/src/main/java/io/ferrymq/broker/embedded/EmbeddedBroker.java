package io.ferrymq.broker.embedded;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.BrokerSettings;
import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.UserFile;
import io.ferrymq.broker.access.Users;
import io.ferrymq.broker.admin.Cluster;
import io.ferrymq.broker.jmx.BrokerMonitor;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.store.DamageException;
import io.ferrymq.store.Scheduler;
import io.ferrymq.store.Store;
import io.ferrymq.store.UnknownFormatException;
import io.ferrymq.store.disk.DirectoryLockedException;
import io.ferrymq.store.disk.FileDisk;
import io.ferrymq.store.log.LogStore;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** A broker that runs on a directory, with everything that must be closed after it. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final Logger LOG = System.getLogger(EmbeddedBroker.class.getName());

    private static final List<Extension> EXTENSIONS =
            ServiceLoader.load(Extension.class, EmbeddedBroker.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    /** The settings of a broker and of its extensions. */
    public static final List<Setting<?>> SETTINGS = Stream.concat(
                    BrokerSettings.ALL.stream(),
                    EXTENSIONS.stream().flatMap(extension -> extension.settings().stream()))
            .toList();

    private final Path directory;
    private final ThreadScheduler scheduler;
    private final Broker broker;
    private final Deque<Closeable> extensions = new ArrayDeque<>();

    private EmbeddedBroker(Path directory, ThreadScheduler scheduler, Broker broker) {
        this.directory = directory;
        this.scheduler = scheduler;
        this.broker = broker;
    }

    /** Makes a broker's store, once the broker has its threads. */
    private interface StoreOpener {
        Store open(Scheduler scheduler) throws IOException;
    }

    /** Throws a {@link SettingException} for a setting that cannot work. */
    public static EmbeddedBroker start(Path directory, Settings settings) throws BrokerException {
        if (Files.exists(directory.resolve(Cluster.FOLDER).resolve(Cluster.IDENTITY))) {
            throw new SettingException(
                    "The dataDirectory " + directory + " belongs to a node of a cluster, and may lack"
                            + " what the others have. Serve it with --node and --peers.");
        }
        StoreOpener log =
                scheduler -> LogStore.open(FileDisk.open(directory), scheduler, LogStore.DEFAULT_SEGMENT_BYTES);
        return extend(startAlone(directory, settings, usersOf(directory, settings), log, Cluster.NONE), settings);
    }

    /** Starts the broker of a cluster's leader, and takes over the store. */
    public static EmbeddedBroker start(Path directory, Settings settings, Users users, Store store, Cluster cluster)
            throws BrokerException {
        return extend(startAlone(directory, settings, users, unused -> store, cluster), settings);
    }

    public static Users usersOf(Path directory, Settings settings) {
        String usersPath = settings.get(BrokerSettings.USERS);
        if (!usersPath.isEmpty() && !Files.isRegularFile(Path.of(usersPath))) {
            throw new SettingException("users is " + Text.quote(usersPath) + ", which is not a file.");
        }
        return new Users(UserFile.of(usersPath, directory));
    }

    private static EmbeddedBroker extend(EmbeddedBroker embedded, Settings settings) {
        try {
            // Before any port opens, so that no message for a far end comes before its subscription.
            embedded.startBridges(settings.get(BrokerUrl.CONFIG));
            for (Extension extension : EXTENSIONS) {
                extension.start(embedded.broker, settings, embedded.extensions::push);
            }
            if (settings.get(BrokerSettings.JMX)) {
                embedded.extensions.push(BrokerMonitor.register(
                        embedded.broker.administer(Permissions.OPEN, "JMX"), embedded.directory));
            }
            return embedded;
        } catch (RuntimeException e) {
            embedded.close();
            throw e;
        }
    }

    private static EmbeddedBroker startAlone(
            Path directory, Settings settings, Users users, StoreOpener store, Cluster cluster) throws BrokerException {
        ThreadScheduler scheduler = new ThreadScheduler();
        try {
            Broker broker = startBroker(store.open(scheduler), scheduler, settings, users, cluster);
            LOG.log(Level.INFO, () -> "Ferry's broker has started. Its data is in " + directory);
            return new EmbeddedBroker(directory, scheduler, broker);
        } catch (IOException e) {
            scheduler.close();
            throw cannotUse(directory, e);
        } catch (BrokerException | RuntimeException e) {
            scheduler.close();
            throw e;
        }
    }

    private void startBridges(String config) {
        Map<String, String> lines = config.isEmpty() ? Map.of() : new ConfigFile(Path.of(config)).bridges();
        if (!lines.isEmpty()) {
            extensions.push(BridgeProvider.find().start(broker, directory, lines));
        }
    }

    /** Returns what the extension of this type started, if it started anything. */
    public <T> Optional<T> extension(Class<T> type) {
        return extensions.stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    public Broker broker() {
        return broker;
    }

    @Override
    public void close() {
        try (scheduler) {
            try (broker) {
                for (Closeable extension : extensions) {
                    extension.close();
                }
            }
            LOG.log(Level.INFO, () -> "Ferry's broker has stopped. Its data is in " + directory);
        } catch (IOException e) {
            LOG.log(
                    Level.WARNING,
                    "Ferry's broker did not stop cleanly. Check the disk; it will recover " + directory
                            + " at its next start.",
                    e);
        }
    }

    public static BrokerException cannotUse(Path directory, IOException cause) {
        String message;
        if (cause instanceof DirectoryLockedException) {
            message = "The dataDirectory " + cause.getMessage()
                    + ". Stop that broker, or give this one a dataDirectory of its own.";
        } else if (cause instanceof DamageException || cause instanceof UnknownFormatException) {
            message = requireNonNull(cause.getMessage());
        } else {
            message = "Cannot use the dataDirectory " + directory + " (" + cause
                    + "). Set dataDirectory to a folder that this process may write to.";
        }
        return new BrokerException(BrokerException.Reason.UNAVAILABLE, message, cause);
    }

    private static Broker startBroker(Store store, Scheduler scheduler, Settings settings, Users users, Cluster cluster)
            throws IOException, BrokerException {
        try {
            String config = settings.get(BrokerUrl.CONFIG);
            return Broker.start(
                    store,
                    scheduler,
                    settings,
                    users,
                    config.isEmpty() ? null : new ConfigFile(Path.of(config)),
                    cluster);
        } catch (BrokerException | RuntimeException e) {
            store.close();
            throw e;
        }
    }
}

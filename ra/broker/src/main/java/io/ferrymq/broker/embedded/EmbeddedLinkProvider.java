package io.ferrymq.broker.embedded;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.Broker;
import io.ferrymq.broker.BrokerSettings;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.BrokerUrl;
import io.ferrymq.protocol.link.Credentials;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.LinkProvider;
import io.ferrymq.protocol.settings.Setting;
import io.ferrymq.protocol.settings.SettingException;
import io.ferrymq.protocol.settings.Settings;
import io.ferrymq.protocol.support.Text;
import io.ferrymq.store.disk.FileDisk;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.management.MBeanServerFactory;

/**
 * Serves {@code embedded:DIRECTORY}. A directory's first link starts its broker, with that link's settings, and the
 * last one stops it. The class's monitor guards the running brokers.
 */
public final class EmbeddedLinkProvider implements LinkProvider {
    private static final Map<Path, Shared> RUNNING = new HashMap<>();

    private static final class Shared {
        final EmbeddedBroker embedded;
        int links;

        Shared(EmbeddedBroker embedded) {
            this.embedded = embedded;
        }
    }

    @Override
    public Set<String> schemes() {
        return Set.of(BrokerUrl.EMBEDDED);
    }

    @Override
    public List<Setting<?>> settings() {
        return Stream.concat(Stream.of(BrokerUrl.CONFIG), EmbeddedBroker.SETTINGS.stream())
                .toList();
    }

    @Override
    public Link open(BrokerUrl url, Credentials credentials, CompletableFuture<Void> cancellation)
            throws BrokerException {
        Path directory = realDirectory(url.location());
        Broker broker = acquire(directory, url.settings());
        try {
            return broker.connect(credentials, () -> release(directory));
        } catch (BrokerException e) {
            release(directory);
            throw e;
        }
    }

    private static synchronized Broker acquire(Path directory, Settings fromUrl) throws BrokerException {
        Shared shared = RUNNING.get(directory);
        if (shared == null) {
            shared = new Shared(EmbeddedBroker.start(directory, defaults().overriddenBy(withConfigFile(fromUrl))));
            RUNNING.put(directory, shared);
        }
        shared.links++;
        return shared.embedded.broker();
    }

    private static synchronized void release(Path directory) {
        Shared shared = requireNonNull(RUNNING.get(directory));
        if (--shared.links == 0) {
            RUNNING.remove(directory);
            shared.embedded.close();
        }
    }

    /** Where an MBean server runs already, as in an application server, an MBean costs little. */
    private static Settings defaults() {
        return Settings.NONE.with(
                BrokerSettings.JMX, MBeanServerFactory.findMBeanServer(null).isEmpty() ? null : "true");
    }

    private static Settings withConfigFile(Settings fromUrl) {
        String file = fromUrl.get(BrokerUrl.CONFIG);
        return file.isEmpty()
                ? fromUrl
                : new ConfigFile(Path.of(file))
                        .settings(EmbeddedBroker.SETTINGS)
                        .overriddenBy(fromUrl);
    }

    private static Path realDirectory(String location) throws BrokerException {
        try {
            return FileDisk.create(Path.of(location));
        } catch (InvalidPathException e) {
            throw new SettingException("dataDirectory is " + Text.quote(location) + ", which is not a path.");
        } catch (IOException e) {
            throw EmbeddedBroker.cannotUse(Path.of(location), e);
        }
    }
}

package io.ferrymq.ra;

import io.ferrymq.broker.Broker;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.store.Store;
import io.ferrymq.store.disk.FileDisk;
import jakarta.resource.spi.ResourceAdapter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VanishingArchiveTest {
    @Test
    void anAdapterWhoseArchiveHasGoneStillStopsItsBroker(@TempDir Path directory) throws Exception {
        try (TestServer server = new TestServer();
                Archive archive = new Archive()) {
            Class<?> type = archive.loadClass(FerryResourceAdapter.class.getName());
            ResourceAdapter adapter = (ResourceAdapter) type.getConstructor().newInstance();
            type.getMethod("setDataDirectory", String.class).invoke(adapter, directory.toString());
            adapter.start(server);
            archive.deleted = true;

            adapter.stop();
        }

        FileDisk.open(directory).close();
    }

    /** Has a copy of Ferry of its own. */
    private static final class Archive extends URLClassLoader {
        volatile boolean deleted;

        Archive() {
            super(Stream.of(FerryResourceAdapter.class, Channel.class, Link.class, Broker.class, Store.class)
                    .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                    .toArray(URL[]::new));
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> known = name.startsWith("io.ferrymq.") ? findLoadedClass(name) : super.loadClass(name, resolve);
            if (known == null && deleted) {
                throw new ClassNotFoundException(name);
            }
            return known == null ? findClass(name) : known;
        }
    }
}

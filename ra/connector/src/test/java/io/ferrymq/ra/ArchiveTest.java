package io.ferrymq.ra;

import static org.awaitility.Awaitility.await;

import io.ferrymq.api.BatchListener;
import io.ferrymq.broker.Broker;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.ra.inbound.FerryActivationSpec;
import io.ferrymq.ra.outbound.FerryManagedConnectionFactory;
import io.ferrymq.store.Store;
import io.ferrymq.store.disk.FileDisk;
import jakarta.jms.Connection;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterAssociation;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** An adapter in a class loader of its own, as a server has it. */
@Isolated
class ArchiveTest {
    private final TestServer server = new TestServer();

    @TempDir
    Path directory;

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void anAdapterWhoseArchiveLibertyHasDeletedStillWorksAndStops() throws Exception {
        System.setProperty("wlp.install.dir", directory.toString());
        try (Archive archive = new Archive()) {
            ResourceAdapter adapter = start(archive);

            archive.deleted = true;

            deliverToABeanAndUndeployIt(archive, adapter);
            adapter.stop();
        } finally {
            System.clearProperty("wlp.install.dir");
        }
        FileDisk.open(directory).close();
    }

    @Test
    void nothingKeepsAnUndeployedBeanOrAStoppedAdapterThoughTheServersThreadsLiveOn() throws Exception {
        awaitCollected(runAnAdapterAndStopIt());
    }

    private WeakReference<?> runAnAdapterAndStopIt() throws Exception {
        try (Archive archive = new Archive()) {
            ResourceAdapter adapter = start(archive);
            awaitCollected(deliverToABeanAndUndeployIt(archive, adapter));
            adapter.stop();
            return new WeakReference<>(archive);
        }
    }

    private ResourceAdapter start(Archive archive) throws Exception {
        ResourceAdapter adapter = (ResourceAdapter) archive.create(FerryResourceAdapter.class);
        adapter.getClass().getMethod("setDataDirectory", String.class).invoke(adapter, directory.toString());
        adapter.start(server);
        return adapter;
    }

    private static WeakReference<?> deliverToABeanAndUndeployIt(Archive archive, ResourceAdapter adapter)
            throws Exception {
        ActivationSpec spec = (ActivationSpec) archive.create(FerryActivationSpec.class);
        spec.getClass().getMethod("setDestination", String.class).invoke(spec, "orders");
        TestBean bean = new TestBean();
        adapter.endpointActivation(bean, spec);
        var factory = (ManagedConnectionFactory) archive.create(FerryManagedConnectionFactory.class);
        ((ResourceAdapterAssociation) factory).setResourceAdapter(adapter);
        Connection connection = AdapterFixture.handleOf(factory.createManagedConnection(null, null));
        AdapterFixture.send(connection.createSession(), "orders", "order");
        await().pollInSameThread().until(() -> bean.calls.contains("order#1"));
        adapter.endpointDeactivation(bean, spec);
        return new WeakReference<>(bean);
    }

    private static void awaitCollected(WeakReference<?> reference) {
        await().until(() -> {
            System.gc();
            return reference.get() == null;
        });
    }

    /** Has a copy of Ferry of its own. */
    private static final class Archive extends URLClassLoader {
        volatile boolean deleted;

        Archive() {
            super(Stream.of(
                            BatchListener.class,
                            FerryResourceAdapter.class,
                            Channel.class,
                            Link.class,
                            Broker.class,
                            Store.class)
                    .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                    .toArray(URL[]::new));
        }

        Object create(Class<?> type) throws ReflectiveOperationException {
            return loadClass(type.getName()).getConstructor().newInstance();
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

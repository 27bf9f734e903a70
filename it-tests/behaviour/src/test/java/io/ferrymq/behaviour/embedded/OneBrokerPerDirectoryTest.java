package io.ferrymq.behaviour.embedded;

import static io.ferrymq.behaviour.fixture.Texts.drain;
import static io.ferrymq.behaviour.fixture.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ferrymq.behaviour.fixture.Behaviour;
import io.ferrymq.behaviour.fixture.ChildJvm;
import io.ferrymq.jms.FerryConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OneBrokerPerDirectoryTest extends Behaviour {
    private static final String THIS_PROCESS =
            "process " + ProcessHandle.current().pid();

    /** Tries to run a broker, says how that went, and keeps it running. */
    static final class Rival {
        public static void main(String[] arguments) throws IOException {
            try {
                new FerryConnectionFactory(arguments[0]).createConnection();
                System.out.println("started");
                ChildJvm.awaitKill();
            } catch (JMSException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    private final String url = broker.directory().url();

    @Test
    void factoriesShareABrokerHoweverTheySpellItsDirectory() {
        FerryConnectionFactory factory = broker.closeLater(new FerryConnectionFactory(
                url + "/../" + broker.directory().path().getFileName() + "/"));
        given(ORDERS, "a");

        assertThat(drain(broker.closeLater(factory.createContext()), ORDERS)).containsExactly("a");
    }

    @Test
    void aSecondBrokerInAnotherClassLoaderOrProcessIsToldWhoHoldsTheDirectory() throws Exception {
        given(ORDERS, "a");

        try (URLClassLoader loader = anotherCopyOfFerry()) {
            assertThatThrownBy(() -> use(loader))
                    .isInstanceOf(JMSException.class)
                    .hasMessageContainingAll(broker.directory().path().toString(), "this JVM", THIS_PROCESS);
        }
        // This comes second to show that the failed attempt has not dropped the process's lock.
        try (ChildJvm rival = new ChildJvm(Rival.class, List.of(), url)) {
            assertThat(rival.readLine()).contains(broker.directory().path().toString(), THIS_PROCESS);
        }
        assertThat(contentOf(ORDERS)).containsExactly("a");
    }

    @Test
    void aDirectoryIsFreeAsSoonAsItsHolderDies() throws Exception {
        try (ChildJvm holder = new ChildJvm(Rival.class, List.of(), url)) {
            holder.awaitLine("started");
            assertThatThrownBy(broker::connection).hasMessageContainingAll("process " + holder.pid(), "dataDirectory");

            holder.kill();

            assertThat(contentOf(ORDERS)).isEmpty();
        }
    }

    @Test
    void aCopyOfFerryThatHasClosedLeavesNeitherItsLockNorItsClassLoader() throws Exception {
        WeakReference<ClassLoader> loader = useAndForgetAnotherCopy();
        // Java 17 itself holds on to the last record class whose equals it linked (JDK-8078641), until there is
        // another.
        useAndForgetAnotherCopy();

        assertThat(contentOf(ORDERS)).containsExactly("from another copy", "from another copy");
        eventually(() -> {
            System.gc();
            assertThat(loader.get()).isNull();
        });
    }

    private WeakReference<ClassLoader> useAndForgetAnotherCopy() throws Exception {
        try (URLClassLoader loader = anotherCopyOfFerry()) {
            use(loader);
            return new WeakReference<>(loader);
        }
    }

    private void use(ClassLoader loader) throws Exception {
        Object factory = loader.loadClass(FerryConnectionFactory.class.getName())
                .getConstructor(String.class)
                .newInstance(url);
        try (AutoCloseable closing = (AutoCloseable) factory;
                Connection connection = ((ConnectionFactory) closing).createConnection()) {
            Session session = connection.createSession();
            session.createConsumer(INVOICES).setMessageListener(message -> {});
            session.createProducer(ORDERS).send(session.createTextMessage("from another copy"));
            assertThat(connection.getMetaData().getProviderVersion()).isNotEmpty();
        }
    }

    /** Loads Ferry afresh, and shares the standard's classes, as a server does for each deployment. */
    private static URLClassLoader anotherCopyOfFerry() throws IOException {
        ClassLoader standardOnly = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                return name.startsWith("jakarta.") ? Class.forName(name) : super.findClass(name);
            }
        };
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        return new URLClassLoader(classPath.toArray(URL[]::new), standardOnly);
    }
}

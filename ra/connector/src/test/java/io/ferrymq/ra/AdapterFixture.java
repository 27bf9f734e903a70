package io.ferrymq.ra;

import io.ferrymq.ra.outbound.FerryManagedConnectionFactory;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ManagedConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An adapter with its real embedded broker, in a {@link TestServer}. */
abstract class AdapterFixture {
    final TestServer server = new TestServer();
    FerryResourceAdapter adapter;

    @TempDir
    Path directory;

    @BeforeEach
    final void startAdapter() throws ResourceException {
        adapter = new FerryResourceAdapter();
        adapter.setDataDirectory(directory.toString());
        adapter.start(server);
    }

    @AfterEach
    final void stopServer() {
        adapter.stop();
        server.close();
    }

    final ManagedConnection newManagedConnection() throws ResourceException {
        FerryManagedConnectionFactory factory = new FerryManagedConnectionFactory();
        factory.setResourceAdapter(adapter);
        return factory.createManagedConnection(null, null);
    }

    static Connection handleOf(ManagedConnection managed) throws ResourceException {
        return (Connection) managed.getConnection(null, null);
    }

    static void send(Session session, String queue, String text) throws JMSException {
        session.createProducer(session.createQueue(queue)).send(session.createTextMessage(text));
    }

    final void send(String queue, String text) throws ResourceException, JMSException {
        try (Connection connection = handleOf(newManagedConnection())) {
            send(connection.createSession(), queue, text);
        }
    }

    final List<String> texts(String queue) throws ResourceException, JMSException {
        try (Connection connection = handleOf(newManagedConnection())) {
            Session session = connection.createSession();
            Enumeration<?> messages =
                    session.createBrowser(session.createQueue(queue)).getEnumeration();
            List<String> texts = new ArrayList<>();
            while (messages.hasMoreElements()) {
                texts.add(((Message) messages.nextElement()).getBody(String.class));
            }
            return texts;
        }
    }
}

package io.ferrymq.conformance;

import io.ferrymq.jms.FerryConnectionFactory;
import io.ferrymq.jndi.FerryInitialContextFactory;
import io.ferrymq.protocol.link.BrokerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import javax.naming.Binding;
import javax.naming.Context;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;
import org.objectweb.jtests.jms.admin.Admin;
import org.springframework.util.FileSystemUtils;

/** Gives one of Joram's tests a broker of its own, and its names in Ferry's JNDI. Used by the test's thread. */
public final class JoramAdmin implements Admin {
    /** The build runs the suite twice, once with this set. */
    private static final boolean EMBEDDED = System.getProperty("link", "").equals("embedded");

    private final Properties environment = new Properties();
    private final List<Context> contexts = new ArrayList<>();
    private Path directory;
    private @Nullable TcpBroker tcpBroker;

    @Override
    public String getName() {
        return "Ferry";
    }

    @Override
    public void startServer() throws IOException, BrokerException {
        directory = Files.createTempDirectory("ferry-joram");
        tcpBroker = EMBEDDED ? null : new TcpBroker(directory);
    }

    @Override
    public void stopServer() throws IOException {
        if (tcpBroker != null) {
            tcpBroker.close();
        }
        FileSystemUtils.deleteRecursively(directory);
    }

    @Override
    public void start() {
        environment.setProperty(Context.INITIAL_CONTEXT_FACTORY, FerryInitialContextFactory.class.getName());
    }

    /** An embedded broker runs until its factories are closed. */
    @Override
    public void stop() throws NamingException {
        for (Context context : contexts) {
            for (Binding binding : Collections.list(context.listBindings(""))) {
                if (binding.getObject() instanceof FerryConnectionFactory factory) {
                    factory.close();
                }
            }
        }
    }

    @Override
    public Context createContext() throws NamingException {
        Context context = new InitialContext(environment);
        contexts.add(context);
        return context;
    }

    @Override
    public void createConnectionFactory(String name) {
        environment.setProperty(
                "connectionFactory." + name, tcpBroker == null ? "embedded:" + directory : tcpBroker.url());
    }

    @Override
    public void createQueueConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void createTopicConnectionFactory(String name) {
        createConnectionFactory(name);
    }

    @Override
    public void createQueue(String name) {
        environment.setProperty("queue." + name, name);
    }

    @Override
    public void createTopic(String name) {
        environment.setProperty("topic." + name, name);
    }

    @Override
    public void deleteConnectionFactory(String name) {
        environment.remove("connectionFactory." + name);
    }

    @Override
    public void deleteQueueConnectionFactory(String name) {
        deleteConnectionFactory(name);
    }

    @Override
    public void deleteTopicConnectionFactory(String name) {
        deleteConnectionFactory(name);
    }

    @Override
    public void deleteQueue(String name) {
        environment.remove("queue." + name);
    }

    @Override
    public void deleteTopic(String name) {
        environment.remove("topic." + name);
    }
}

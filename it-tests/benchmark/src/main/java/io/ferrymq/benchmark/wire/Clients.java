package io.ferrymq.benchmark.wire;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Clients that run together, each with its own connection and thread. Owned by the thread that sets them up. */
public final class Clients {
    @FunctionalInterface
    public interface Job {
        void run() throws Exception;
    }

    private final Provider provider;
    private final List<Connection> connections = new ArrayList<>();
    private final List<JMSContext> contexts = new ArrayList<>();
    private final List<Job> jobs = new ArrayList<>();

    public Clients(Provider provider) {
        this.provider = provider;
    }

    public static Session sessionOn(Connection connection, int mode) throws JMSException {
        return connection.createSession(mode == Session.SESSION_TRANSACTED, mode);
    }

    /** A session on a new connection. Unless it is transacted or takes duplicates, it waits for each acknowledgement. */
    public Session session(int mode) throws JMSException {
        return sessionOn(connection(factoryFor(mode)), mode);
    }

    /** The same, for a durable subscriber. */
    public Session session(int mode, String clientId) throws JMSException {
        Connection connection = connection(factoryFor(mode));
        connection.setClientID(clientId);
        return sessionOn(connection, mode);
    }

    /** The same, for a consumer with a {@code MessageListener}. */
    public Session listeningSession(int mode) throws JMSException {
        return sessionOn(connection(isStrict(mode) ? provider.strictListening() : provider.usual()), mode);
    }

    /** A session for sends with a {@code CompletionListener}. */
    public Session confirmingSession() throws JMSException {
        return sessionOn(connection(provider.confirming()), Session.AUTO_ACKNOWLEDGE);
    }

    public JMSContext context(int mode) {
        JMSContext context = factoryFor(mode).createContext(mode);
        contexts.add(context);
        return context;
    }

    /** A connection that the caller must close. Any thread may ask for one. */
    public Connection briefConnection() throws JMSException {
        return provider.usual().createConnection();
    }

    XASession xaSession() throws JMSException {
        XAConnection connection = provider.xa().createXAConnection();
        connections.add(connection);
        return connection.createXASession();
    }

    public void add(Job job) {
        jobs.add(job);
    }

    /** Lets the broker deliver to the consumers before their jobs run. */
    public void start() throws JMSException {
        for (Connection connection : connections) {
            connection.start();
        }
    }

    /** Runs the jobs and closes the connections. The first failure is thrown at once, since the JVM then exits. */
    public void run() throws JMSException, InterruptedException, ExecutionException {
        start();
        ExecutorService threads = Executors.newCachedThreadPool();
        CompletionService<Job> finished = new ExecutorCompletionService<>(threads);
        for (Job job : jobs) {
            var unused = finished.submit(() -> {
                job.run();
                return job;
            });
        }
        threads.shutdown();
        for (int job = 0; job < jobs.size(); job++) {
            finished.take().get();
        }
        for (Connection connection : connections) {
            connection.close();
        }
        contexts.forEach(JMSContext::close);
    }

    private ConnectionFactory factoryFor(int mode) {
        return isStrict(mode) ? provider.strict() : provider.usual();
    }

    private static boolean isStrict(int mode) {
        return mode == Session.AUTO_ACKNOWLEDGE || mode == Session.CLIENT_ACKNOWLEDGE;
    }

    private Connection connection(ConnectionFactory factory) throws JMSException {
        Connection connection = factory.createConnection();
        connections.add(connection);
        return connection;
    }
}

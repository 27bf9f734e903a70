package io.ferrymq.benchmark.wire;

import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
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
final class Clients {
    @FunctionalInterface
    interface Job {
        void run() throws Exception;
    }

    private final Provider provider;
    private final List<Connection> connections = new ArrayList<>();
    private final List<Job> jobs = new ArrayList<>();

    Clients(Provider provider) {
        this.provider = provider;
    }

    /** A session on a new connection. In {@code AUTO_ACKNOWLEDGE} it waits for each acknowledgement. */
    Session session(int mode) throws JMSException {
        ConnectionFactory factory = mode == Session.AUTO_ACKNOWLEDGE ? provider.strict() : provider.usual();
        Connection connection = factory.createConnection();
        connections.add(connection);
        return connection.createSession(mode == Session.SESSION_TRANSACTED, mode);
    }

    XASession xaSession() throws JMSException {
        XAConnection connection = provider.xa().createXAConnection();
        connections.add(connection);
        return connection.createXASession();
    }

    void add(Job job) {
        jobs.add(job);
    }

    /** Lets the broker deliver to the consumers before their jobs run. */
    void start() throws JMSException {
        for (Connection connection : connections) {
            connection.start();
        }
    }

    /** Runs the jobs and closes the connections. The first failure is thrown at once, since the JVM then exits. */
    void run() throws JMSException, InterruptedException, ExecutionException {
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
    }
}

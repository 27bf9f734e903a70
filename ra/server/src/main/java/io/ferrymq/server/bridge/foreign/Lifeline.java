package io.ferrymq.server.bridge.foreign;

import io.ferrymq.protocol.support.DaemonThreads;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Wakes a run and ends it, from any thread. A provider's calls can be broken off only by closing what they are made on,
 * which may itself take long, so a thread of its own does that. The monitor guards it all.
 */
final class Lifeline {
    /** Lets a batch that is being committed finish, so that a clean stop leaves nothing in doubt. */
    private static final long GRACE_MILLIS = 5000;

    private final DaemonThreads threads = new DaemonThreads("ferry-bridge-stop");
    private final CountDownLatch finished = new CountDownLatch(1);
    private @Nullable Thread runner;
    private @Nullable Connection connection;
    private @Nullable MessageConsumer consumer;
    private @Nullable JMSException loss;
    private boolean ended;
    private boolean woken;

    synchronized void begin() {
        runner = Thread.currentThread();
    }

    synchronized void hold(Connection made) {
        connection = made;
        Thread.interrupted();
    }

    synchronized void hold(MessageConsumer made) {
        consumer = made;
    }

    /** @param cause null if the run is stopped, and has not lost its connection */
    synchronized void end(@Nullable JMSException cause) {
        if (ended) {
            return;
        }
        ended = true;
        loss = cause;
        notifyAll();
        if (runner != null) {
            if (connection == null) {
                runner.interrupt();
            }
            threads.newThread(this::breakOff).start();
        }
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    synchronized @Nullable JMSException loss() {
        return loss;
    }

    synchronized void wake() {
        woken = true;
        notifyAll();
    }

    /** Returns when it has been woken, or has ended. */
    synchronized void doze() throws InterruptedException {
        while (!woken && !ended) {
            wait();
        }
        woken = false;
    }

    /** Closes the connection. The run's thread calls it last. */
    void finish() {
        closeQuietly(connection());
        synchronized (this) {
            runner = null;
            Thread.interrupted();
        }
        finished.countDown();
        threads.join();
    }

    private void breakOff() {
        closeQuietly(consumer());
        try {
            if (!finished.await(GRACE_MILLIS, TimeUnit.MILLISECONDS)) {
                closeQuietly(connection());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized @Nullable Connection connection() {
        return connection;
    }

    private synchronized @Nullable MessageConsumer consumer() {
        return consumer;
    }

    static void closeQuietly(@Nullable AutoCloseable closeable) {
        try {
            if (closeable != null) {
                closeable.close();
            }
        } catch (Exception ignored) {
            // The connection is lost, and the provider tidies up by itself.
        }
    }
}

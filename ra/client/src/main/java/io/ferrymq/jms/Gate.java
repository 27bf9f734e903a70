package io.ferrymq.jms;

import io.ferrymq.protocol.link.BrokerException;
import jakarta.jms.JMSException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Lets one delivery at a time into a session, and only while its connection is started. Whoever stops or closes
 * something passes through it too, and so waits for the delivery that is under way.
 */
final class Gate {
    private final FerryConnection connection;
    /** Fair, so that a busy listener cannot keep a closing thread out. */
    private final ReentrantLock lock = new ReentrantLock(true);

    Gate(FerryConnection connection) {
        this.connection = connection;
    }

    /** Runs the delivery, or returns null if the connection is stopped. */
    <T> @Nullable T deliver(Errors.Search<T> delivery) throws JMSException {
        lock.lock();
        try {
            return connection.isStarted() ? delivery.run() : null;
        } catch (BrokerException e) {
            throw Errors.translate(e);
        } finally {
            lock.unlock();
        }
    }

    void betweenDeliveries(Runnable change) {
        lock.lock();
        try {
            change.run();
        } finally {
            lock.unlock();
        }
    }

    boolean isDeliveringThread() {
        return lock.isHeldByCurrentThread();
    }
}

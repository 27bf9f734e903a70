package io.ferrymq.jms;

import io.ferrymq.protocol.link.BrokerException;
import jakarta.jms.JMSException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one delivery at a time into a session, and only while its connection is started. Whoever stops or closes
 * something passes through it too, and so waits for the delivery that is under way.
 */
final class Gate {
    private static final long LOOK_AGAIN_MILLIS = 10;

    private final FerryConnection connection;
    private final BooleanSupplier awaitsCompletions;
    /** Fair, so that a busy listener cannot keep a closing thread out. */
    private final ReentrantLock lock = new ReentrantLock(true);

    Gate(FerryConnection connection, BooleanSupplier awaitsCompletions) {
        this.connection = connection;
        this.awaitsCompletions = awaitsCompletions;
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
        if (!connection.isCompletionThread()) {
            lock.lock();
        } else if (!lockUnlessDeliveryAwaitsCompletions()) {
            change.run();
            return;
        }
        try {
            change.run();
        } finally {
            lock.unlock();
        }
    }

    boolean isDeliveringThread() {
        return lock.isHeldByCurrentThread();
    }

    /** A message listener that commits waits for completion listeners, so those cannot go on waiting for it. */
    private boolean lockUnlessDeliveryAwaitsCompletions() {
        boolean locked = lock.tryLock();
        boolean interrupted = false;
        while (!locked && !awaitsCompletions.getAsBoolean()) {
            try {
                locked = lock.tryLock(LOOK_AGAIN_MILLIS, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return locked;
    }
}

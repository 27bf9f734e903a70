package io.ferrymq.jms;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.support.DaemonThreads;
import jakarta.jms.JMSException;
import jakarta.jms.TransactionRolledBackException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;

/**
 * A thread that delivers to listeners: it repeats one step while that finds work, and otherwise sleeps until it is
 * woken. It starts on first use; the monitor guards that.
 */
final class Pump {
    private static final Logger LOG = System.getLogger(Pump.class.getName());
    private static final long UNTIL_WOKEN = Long.MAX_VALUE;
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Delivers something, and tells whether there may be more. */
    interface Step {
        boolean run() throws JMSException;
    }

    private final Step step;
    private final Bell bell = new Bell();
    private final DaemonThreads threads = new DaemonThreads("ferry-delivery");
    private boolean running;
    private volatile boolean stopped;

    /** Whether a step has failed since the last delivery. Owned by the thread. */
    private boolean failing;

    Pump(Step step) {
        this.step = step;
    }

    synchronized void start() {
        if (!running && !stopped) {
            running = true;
            Thread thread = threads.newThread(this::run);
            // Listeners are the application's code, and a program that only listens must not exit.
            thread.setContextClassLoader(Thread.currentThread().getContextClassLoader());
            thread.setDaemon(false);
            thread.start();
        }
        wake();
    }

    void wake() {
        bell.ring();
    }

    /** Lets the step that is under way be the last. */
    void stop() {
        synchronized (this) {
            stopped = true;
        }
        wake();
    }

    void stopAndWait() {
        stop();
        threads.join();
    }

    private void run() {
        while (!stopped) {
            try {
                long restNanos = stepOnce();
                if (restNanos > 0) {
                    bell.await(restNanos);
                }
            } catch (InterruptedException e) {
                LOG.log(Level.DEBUG, "An interrupt came too late for the listener that it was meant for", e);
            }
        }
    }

    /** Returns how long to rest before the next step. */
    private long stepOnce() {
        try {
            boolean delivered = step.run();
            failing &= !delivered;
            return delivered ? 0 : UNTIL_WOKEN;
        } catch (JMSException e) {
            // The link reports its own end.
            boolean linkEnded = e.getCause() instanceof BrokerException cause
                    && cause.reason() == BrokerException.Reason.UNAVAILABLE;
            LOG.log(
                    failing || linkEnded ? Level.DEBUG : Level.WARNING,
                    "Cannot deliver to a message listener. Its messages wait until this is mended: " + e.getMessage(),
                    e);
            failing = true;
            // A link wakes this thread if it mends, but a transaction manager or a session pool does not.
            boolean linkFailed =
                    e.getCause() instanceof BrokerException && !(e instanceof TransactionRolledBackException);
            return linkFailed ? UNTIL_WOKEN : RETRY_NANOS;
        }
    }
}

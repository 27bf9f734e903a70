package io.ferrymq.jms;

import io.ferrymq.protocol.support.DaemonThreads;
import jakarta.jms.JMSException;
import jakarta.jms.TransactionRolledBackException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/**
 * A thread that delivers to listeners: it repeats one step while that finds work, and otherwise sleeps until it is
 * woken. It starts on first use; the monitor guards that.
 */
final class Pump {
    private static final Logger LOG = System.getLogger(Pump.class.getName());

    /** Delivers something, and tells whether there may be more. */
    interface Step {
        boolean run() throws JMSException;
    }

    private final Step step;
    private final Bell bell = new Bell();
    private final DaemonThreads threads = new DaemonThreads("ferry-listener");
    private boolean running;
    private volatile boolean stopped;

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

    void stop() {
        synchronized (this) {
            stopped = true;
        }
        wake();
        threads.join();
    }

    private void run() {
        while (!stopped) {
            try {
                if (!stepOnce()) {
                    bell.await(Long.MAX_VALUE);
                }
            } catch (InterruptedException e) {
                LOG.log(Level.DEBUG, "A listener left its thread interrupted", e);
            }
        }
    }

    private boolean stepOnce() {
        try {
            return step.run();
        } catch (JMSException e) {
            LOG.log(Level.WARNING, "Cannot deliver to a message listener: " + e.getMessage(), e);
            // Lost work is delivered again. Any other failure is the link's, which wakes this thread if it mends.
            return e instanceof TransactionRolledBackException;
        }
    }
}

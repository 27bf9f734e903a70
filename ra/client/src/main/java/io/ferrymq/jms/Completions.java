package io.ferrymq.jms;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.support.DaemonThreads;
import io.ferrymq.protocol.support.RationedLog;
import jakarta.jms.CompletionListener;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.lang.System.Logger.Level;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Tells the listeners of a session's asynchronous sends, in the order of the sends, on a thread that starts with the
 * first of them. The monitor guards the counts of those still to be told, and of the threads that wait for that.
 */
final class Completions {
    private static final RationedLog LOG = new RationedLog(Completions.class);
    /** Past this, a sender waits for its listeners to catch up. */
    private static final int MOST_PENDING = 10_000;

    private final DaemonThreads threads = new DaemonThreads("ferry-completions");
    private @Nullable ExecutorService executor;
    private int pending;
    private int waiters;
    private boolean stopped;

    synchronized void add(Confirmation confirmation, Message message, CompletionListener listener) {
        pending++;
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        execute(() -> complete(confirmation, message, listener, loader));
        if (pending > MOST_PENDING && !isOwnThread()) {
            awaitAtMost(MOST_PENDING / 2);
        }
    }

    synchronized boolean isAwaited() {
        return waiters > 0;
    }

    boolean isOwnThread() {
        return threads.includesCurrentThread();
    }

    /** Waits until every listener has been told, as {@code close}, {@code commit} and {@code rollback} must. */
    void awaitAll(String method) throws JMSException {
        if (isOwnThread()) {
            throw Errors.illegalState(
                    "A completion listener cannot call " + method + " on its own session or producer.");
        }
        awaitAtMost(0);
    }

    void stop() {
        synchronized (this) {
            stopped = true;
            if (executor != null) {
                executor.shutdown();
            }
        }
        threads.join();
    }

    private void execute(Runnable telling) {
        if (stopped) {
            // Another thread has closed the session during this send, which is therefore its last.
            threads.newThread(telling).start();
            return;
        }
        if (executor == null) {
            executor = Executors.newSingleThreadExecutor(threads);
        }
        executor.execute(telling);
    }

    private synchronized void awaitAtMost(int count) {
        boolean interrupted = false;
        waiters++;
        while (pending > count) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        waiters--;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void complete(Confirmation confirmation, Message message, CompletionListener listener, ClassLoader loader) {
        Thread.currentThread().setContextClassLoader(loader);
        try {
            tell(confirmation, message, listener);
        } catch (RuntimeException e) {
            LOG.log(
                    Level.WARNING,
                    () ->
                            "A completion listener threw an exception, which changes nothing about the send. Mend the listener.",
                    e);
        } finally {
            countDown();
        }
    }

    private static void tell(Confirmation confirmation, Message message, CompletionListener listener) {
        try {
            confirmation.await();
        } catch (BrokerException e) {
            listener.onException(message, Errors.translate(e));
            return;
        }
        listener.onCompletion(message);
    }

    private synchronized void countDown() {
        if (--pending == 0 || pending == MOST_PENDING / 2) {
            notifyAll();
        }
    }
}

package io.ferrymq.protocol.support;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Makes threads that keep nothing of the application that happened to start them, and waits for them to end, so that
 * undeploying leaves neither a thread nor a class loader behind.
 */
public final class DaemonThreads implements ThreadFactory {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final String name;
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    public DaemonThreads(String name) {
        this.name = name;
    }

    @Override
    @SuppressWarnings("removal") // Before Java 24, a thread keeps its maker's whole call stack of class loaders.
    public Thread newThread(Runnable task) {
        Thread thread =
                AccessController.doPrivileged((PrivilegedAction<Thread>) () -> new Thread(null, task, name, 0, false));
        thread.setDaemon(true);
        thread.setContextClassLoader(DaemonThreads.class.getClassLoader());
        threads.removeIf(other -> other.getState() == Thread.State.TERMINATED);
        threads.add(thread);
        return thread;
    }

    /** Returns a timer on these threads, which drops its waiting tasks when it is shut down. */
    public ScheduledThreadPoolExecutor newTimer(int threadCount) {
        ScheduledThreadPoolExecutor timer =
                new ScheduledThreadPoolExecutor(threadCount, this, new ThreadPoolExecutor.DiscardPolicy());
        timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }

    public boolean includesCurrentThread() {
        return threads.contains(Thread.currentThread());
    }

    /** Waits for every thread but the caller's to end, once they have been told to. */
    public void join() {
        try {
            for (Thread thread : threads) {
                if (thread != Thread.currentThread()) {
                    thread.join(PATIENCE.toMillis());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

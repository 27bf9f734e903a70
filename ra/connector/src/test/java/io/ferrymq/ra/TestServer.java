package io.ferrymq.ra;

import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.XATerminator;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkContext;
import jakarta.resource.spi.work.WorkEvent;
import jakarta.resource.spi.work.WorkException;
import jakarta.resource.spi.work.WorkListener;
import jakarta.resource.spi.work.WorkManager;
import jakarta.resource.spi.work.WorkRejectedException;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Timer;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** As much of an application server as an adapter with transacted beans uses. It can be told to reject work. */
final class TestServer implements BootstrapContext, AutoCloseable {
    /** The ways in which servers report that they will not run a {@link Work}. */
    enum Rejection {
        THROWN,
        TOLD_TO_THE_LISTENER,
        BOTH
    }

    final AtomicInteger rejections = new AtomicInteger();
    /** Null while work is accepted. */
    volatile Rejection rejection;

    /** Runs in the middle of an activation. */
    volatile Runnable whenAskedForWorkManager = () -> {};

    private final ThreadPoolExecutor threads =
            new ThreadPoolExecutor(4, Integer.MAX_VALUE, 1, TimeUnit.MINUTES, new SynchronousQueue<>());

    /** A thread that is made later keeps the class loader of the code that caused it. */
    TestServer() {
        threads.prestartAllCoreThreads();
    }

    static <T> T implement(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    @Override
    public WorkManager getWorkManager() {
        whenAskedForWorkManager.run();
        return implement(WorkManager.class, (proxy, method, arguments) -> {
            if (!method.getName().equals("scheduleWork")) {
                throw new UnsupportedOperationException(method.getName());
            }
            schedule((Work) arguments[0], (WorkListener) arguments[3]);
            return null;
        });
    }

    @Override
    public TransactionSynchronizationRegistry getTransactionSynchronizationRegistry() {
        return implement(TransactionSynchronizationRegistry.class, (proxy, method, arguments) -> {
            throw new UnsupportedOperationException(method.getName());
        });
    }

    @Override
    public XATerminator getXATerminator() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Timer createTimer() {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isContextSupported(Class<? extends WorkContext> type) {
        return false;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void schedule(Work work, WorkListener listener) throws WorkException {
        Rejection how = rejection;
        if (how == null) {
            threads.execute(work);
            return;
        }
        WorkException refusal = new WorkRejectedException("No thread is free.");
        rejections.incrementAndGet();
        if (how != Rejection.THROWN) {
            listener.workRejected(new WorkEvent(this, WorkEvent.WORK_REJECTED, work, refusal));
        }
        if (how != Rejection.TOLD_TO_THE_LISTENER) {
            throw refusal;
        }
    }
}

package io.ferrymq.benchmark.measure;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads that share out a number of blocking calls. */
public final class Callers {
    /** One of the calls, which are numbered from 0. */
    @FunctionalInterface
    public interface Call {
        void make(int number) throws Exception;
    }

    private Callers() {}

    public static Timing time(int threads, int calls, Call call) throws InterruptedException, ExecutionException {
        Stopwatch stopwatch = new Stopwatch(calls);
        run(threads, calls, number -> {
            call.make(number);
            stopwatch.tick();
        });
        return stopwatch.await();
    }

    public static void run(int threads, int calls, Call call) throws InterruptedException, ExecutionException {
        AtomicInteger next = new AtomicInteger();
        Callable<Void> caller = () -> {
            for (int number = next.getAndIncrement(); number < calls; number = next.getAndIncrement()) {
                call.make(number);
            }
            return null;
        };
        ExecutorService executor = Executors.newFixedThreadPool(threads);
        try {
            for (Future<Void> outcome : executor.invokeAll(Collections.nCopies(threads, caller))) {
                outcome.get();
            }
        } finally {
            executor.shutdown();
        }
    }
}

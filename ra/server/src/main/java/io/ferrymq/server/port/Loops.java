package io.ferrymq.server.port;

import io.ferrymq.protocol.support.DaemonThreads;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A port's event loops, and the ways to give them a task. Netty's own group reports its end on a thread that it shares
 * with the whole JVM and that lingers, and an adapter must leave no thread behind.
 */
public final class Loops {
    /** Half the cores, since the broker takes one turn at a time and fewer loops make larger batches. */
    private static final int COUNT = Math.max(Runtime.getRuntime().availableProcessors() / 2, 1);

    private final DaemonThreads threads;
    private final List<EventLoop> loops = new ArrayList<>();
    private final AtomicInteger turn = new AtomicInteger();

    Loops(String threadName) {
        threads = new DaemonThreads(threadName);
        ThreadFactory forNetty = task -> threads.newThread(() -> FastThreadLocalThread.runWithFastThreadLocal(task));
        for (int i = 0; i < COUNT; i++) {
            loops.add(new SingleThreadIoEventLoop(null, forNetty, NioIoHandler.newFactory()));
        }
    }

    /** Runs the task on the connection's loop, unless that has stopped and so closed it. May be called from any thread. */
    public static void later(Channel connection, Runnable task) {
        try {
            connection.eventLoop().execute(task);
        } catch (RejectedExecutionException stopping) {
            // Closing gives back whatever was set aside for the connection.
        }
    }

    /** Lets the loop read its sockets first, which it does not do between tasks that keep making others. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failure.
    public static void afterOthers(Channel connection, Runnable task) {
        if (connection.isActive()) {
            connection.eventLoop().schedule(task, 0, TimeUnit.NANOSECONDS);
        }
    }

    EventLoop next() {
        return loops.get(Math.floorMod(turn.getAndIncrement(), COUNT));
    }

    /** Closes every channel, and returns when the loops' threads have ended. */
    void close() {
        loops.stream()
                .map(loop -> loop.shutdownGracefully(0, 10, TimeUnit.SECONDS))
                .toList()
                .forEach(ended -> ended.awaitUninterruptibly());
        threads.join();
    }
}

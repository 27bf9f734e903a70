package io.ferrymq.server.port;

import io.ferrymq.protocol.support.DaemonThreads;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.FastThreadLocalThread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A listener's event loops. Netty's own group reports its end on a thread that it shares with the whole JVM and that
 * lingers, and an adapter must leave no thread behind.
 */
final class Loops {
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

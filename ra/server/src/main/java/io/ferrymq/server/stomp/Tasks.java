package io.ferrymq.server.stomp;

import io.ferrymq.protocol.link.BrokerException;
import io.netty.channel.Channel;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** Runs tasks on a connection's event loop, where a failure ends the connection as one in reading would. */
final class Tasks {
    /** Work for a connection. */
    interface Task {
        void run() throws BrokerException;
    }

    private Tasks() {}

    /** May be called from any thread. */
    static void later(Channel channel, Task task) {
        try {
            channel.eventLoop().execute(() -> now(channel, task));
        } catch (RejectedExecutionException stopping) {
            // Closing gives back whatever was set aside for the connection.
        }
    }

    /** Lets the loop read its sockets first, which it does not do between tasks that keep making others. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failure.
    static void afterOthers(Channel channel, Task task) {
        if (channel.isActive()) {
            channel.eventLoop().schedule(() -> now(channel, task), 0, TimeUnit.NANOSECONDS);
        }
    }

    static void now(Channel channel, Task task) {
        try {
            task.run();
        } catch (BrokerException | RuntimeException | OutOfMemoryError e) {
            if (channel.isActive()) {
                channel.pipeline().fireExceptionCaught(e);
            }
        }
    }
}

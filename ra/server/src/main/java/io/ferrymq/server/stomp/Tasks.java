package io.ferrymq.server.stomp;

import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.server.port.Loops;
import io.netty.channel.Channel;

/** Runs tasks on a connection's event loop, where a failure ends the connection as one in reading would. */
final class Tasks {
    /** Work for a connection. */
    interface Task {
        void run() throws BrokerException;
    }

    private Tasks() {}

    /** May be called from any thread. */
    static void later(Channel channel, Task task) {
        Loops.later(channel, () -> now(channel, task));
    }

    /** See {@link Loops#afterOthers}. */
    static void afterOthers(Channel channel, Task task) {
        Loops.afterOthers(channel, () -> now(channel, task));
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

package io.ferrymq.jms;

import io.ferrymq.jms.channel.Channel;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The channels of a factory's closed connections that are still open, because a transaction manager may finish a branch
 * after its connection has closed. Thread-safe.
 */
final class Lingering {
    private static final Duration PATIENCE_WITH_BRANCHES = Duration.ofMinutes(1);

    private final Set<Channel> channels = ConcurrentHashMap.newKeySet();

    void closeAfterBranches(Channel channel) {
        channel.closeAfter(PATIENCE_WITH_BRANCHES);
        channels.add(channel);
        channels.removeIf(Channel::hasClosed);
    }

    /** Rolls back the branches that are not prepared. The broker keeps the others for recovery. */
    void closeNow() {
        channels.forEach(Channel::close);
        channels.removeIf(Channel::hasClosed);
    }
}

package io.ferrymq.jms;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.Transaction;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The host of a connection outside a container: a channel of its own, and no rules but the standard's. */
record Standalone(Channel channel) implements Host {
    /** A transaction manager may finish a branch after its connection has closed. */
    private static final Duration PATIENCE_WITH_BRANCHES = Duration.ofMinutes(1);

    @Override
    public @Nullable Transaction transaction() {
        return null;
    }

    @Override
    public boolean isContainer() {
        return false;
    }

    @Override
    public void connectionClosed() {
        channel.closeAfter(PATIENCE_WITH_BRANCHES);
    }
}

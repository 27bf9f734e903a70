package io.ferrymq.jms;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.Transaction;
import org.jspecify.annotations.Nullable;

/** The host of a connection outside a container: a channel of its own, and no rules but the standard's. */
record Standalone(Channel channel, Lingering lingering) implements Host {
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
        lingering.closeAfterBranches(channel);
    }
}

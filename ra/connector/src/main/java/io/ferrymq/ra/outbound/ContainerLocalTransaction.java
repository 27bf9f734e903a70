package io.ferrymq.ra.outbound;

import io.ferrymq.jms.Errors;
import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.Transaction;
import io.ferrymq.protocol.link.BrokerException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.LocalTransaction;
import jakarta.resource.spi.LocalTransactionException;
import org.jspecify.annotations.Nullable;

/** The transaction of a pool at the local level. The container calls it from the thread that uses the connection. */
final class ContainerLocalTransaction implements LocalTransaction {
    private final Channel channel;
    private volatile @Nullable Transaction current;

    ContainerLocalTransaction(Channel channel) {
        this.channel = channel;
    }

    @Nullable
    Transaction current() {
        return current;
    }

    @Override
    public void begin() throws ResourceException {
        if (current != null) {
            throw new LocalTransactionException("This connection is in a local transaction already.");
        }
        current = new Transaction(channel);
    }

    @Override
    public void commit() throws ResourceException {
        Transaction ending = take();
        if (ending == null) {
            throw new LocalTransactionException("This connection has no local transaction to commit.");
        }
        try {
            ending.commit();
        } catch (BrokerException e) {
            throw new LocalTransactionException(e.getMessage(), Errors.translate(e));
        }
    }

    @Override
    public void rollback() {
        Transaction ending = take();
        if (ending != null) {
            ending.rollback();
        }
    }

    private @Nullable Transaction take() {
        Transaction taken = current;
        current = null;
        return taken;
    }
}

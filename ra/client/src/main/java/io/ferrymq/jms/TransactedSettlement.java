package io.ferrymq.jms;

import io.ferrymq.jms.channel.Transaction;
import io.ferrymq.protocol.link.BrokerException;
import org.jspecify.annotations.Nullable;

/** Does all work in a transaction of the session's own, which begins with its first use. The monitor guards it. */
final class TransactedSettlement extends Settlement {
    private @Nullable Transaction current;

    TransactedSettlement(Host host) {
        super(host, SessionMode.TRANSACTED);
    }

    @Override
    synchronized Transaction transaction() {
        if (current == null) {
            current = new Transaction(host.channel());
        }
        return current;
    }

    @Override
    void commit() throws BrokerException {
        takeTransaction().commit();
    }

    @Override
    void rollback() {
        takeTransaction().rollback();
    }

    @Override
    void close() {
        rollback();
    }

    private synchronized Transaction takeTransaction() {
        Transaction taken = transaction();
        current = null;
        return taken;
    }
}

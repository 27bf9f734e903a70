package io.ferrymq.jms;

import io.ferrymq.jms.channel.Enlistment;
import io.ferrymq.jms.channel.Transaction;
import jakarta.jms.JMSException;
import jakarta.jms.TransactionInProgressException;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** Works in the branch that a manager has started on the session's resource, and outside one acknowledges automatically. */
final class XaSettlement extends AutomaticSettlement {
    private final Enlistment enlistment;

    XaSettlement(Host host) {
        super(host, SessionMode.XA);
        enlistment = new Enlistment(host::channel);
    }

    @Override
    @Nullable
    Transaction transaction() {
        return enlistment.transaction();
    }

    @Override
    XAResource xaResource() {
        return enlistment;
    }

    @Override
    JMSException refusalTo(String method) {
        return new TransactionInProgressException("An XA session cannot " + method + "; its transaction manager does.");
    }
}

package io.ferrymq.ra.inbound;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.Enlistment;
import io.ferrymq.jms.channel.Transaction;
import io.ferrymq.jms.message.Messages;
import io.ferrymq.jms.message.ObjectPolicy;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.UnitOfWork;
import jakarta.jms.MessageListener;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands messages to one endpoint of a bean, and settles each. Owned by one session's thread.
 *
 * <p>A transacted delivery is settled by the container's transaction, through the {@link Enlistment} alone: servers
 * swallow failures to enlist and to commit, so nothing that they return or throw can be relied on.
 */
final class Courier implements AutoCloseable {
    private final Link link;
    private final ObjectPolicy objectPolicy;
    private final TransactionSynchronizationRegistry transactions;
    private final boolean acknowledgesLazily;
    private final @Nullable Enlistment enlistment;
    private final MessageEndpoint endpoint;
    private boolean released;

    Courier(
            Bean bean,
            Channel channel,
            ObjectPolicy objectPolicy,
            TransactionSynchronizationRegistry transactions,
            boolean transacted,
            boolean acknowledgesLazily)
            throws UnavailableException {
        this.objectPolicy = objectPolicy;
        this.transactions = transactions;
        this.acknowledgesLazily = acknowledgesLazily;
        link = channel.link();
        enlistment = transacted ? new Enlistment(() -> channel) : null;
        endpoint = bean.factory().createEndpoint(enlistment);
    }

    /** Throws only if the server or the broker is in trouble. The bean's own failures count against the message. */
    void deliver(Delivery delivery) throws ResourceException, BrokerException {
        try {
            // Some servers enlist only here, so the bracket is needed although the standard makes it optional.
            endpoint.beforeDelivery(Bean.ON_MESSAGE);
        } catch (NoSuchMethodException | ResourceException | RuntimeException | Error e) {
            link.putBack(delivery.receipt());
            throw new ResourceException("The server could not begin a delivery.", e);
        }
        if (enlistment == null) {
            deliverWithoutTransaction(delivery);
        } else {
            deliverInTransaction(delivery, enlistment);
        }
    }

    @Override
    public void close() {
        if (!released) {
            released = true;
            endpoint.release();
        }
    }

    private void deliverInTransaction(Delivery delivery, Enlistment resource)
            throws ResourceException, BrokerException {
        Transaction transaction = resource.transaction();
        try {
            if (transaction == null) {
                link.putBack(delivery.receipt());
                throw new ResourceException("The server did not enlist the delivery in a transaction."
                        + " Its own log may say why; a bean that cannot be created is one cause.");
            }
            transaction.receive(delivery.receipt());
            callBean(delivery);
        } finally {
            endBracket(delivery);
            if (transaction != null) {
                // Does nothing unless the server left the transaction unfinished.
                transaction.rollback();
            }
            resource.reset();
        }
    }

    private void deliverWithoutTransaction(Delivery delivery) throws BrokerException {
        boolean handled = callBean(delivery) && leftNoTransaction(delivery);
        handled &= endBracket(delivery);
        Confirmation confirmation = handled
                ? link.acknowledge(delivery.receipt(), acknowledgesLazily)
                : link.rollback(UnitOfWork.receiving(List.of(delivery.receipt())));
        confirmation.await();
    }

    private boolean callBean(Delivery delivery) {
        try {
            ((MessageListener) endpoint)
                    .onMessage(Messages.received(delivery.message(), delivery.count(), objectPolicy, null));
            return true;
        } catch (Throwable failure) {
            delivery.receipt().noteFailure(describe(failure));
            return false;
        }
    }

    /** The server will roll back a transaction that the bean left open, and some servers only log that they did. */
    private boolean leftNoTransaction(Delivery delivery) {
        if (transactions.getTransactionStatus() == Status.STATUS_NO_TRANSACTION) {
            return true;
        }
        delivery.receipt().noteFailure("The bean returned without ending the transaction that it began.");
        return false;
    }

    private boolean endBracket(Delivery delivery) {
        try {
            endpoint.afterDelivery();
            return true;
        } catch (Throwable failure) {
            delivery.receipt().noteFailure(describe(failure));
            return false;
        }
    }

    /** Names the bean's own exception, not the container's wrapping of it. */
    private static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean wrapping = failure.getClass().getName().startsWith("jakarta.ejb.");
        return wrapping && cause != null ? describe(cause) : failure.toString();
    }
}

package io.ferrymq.ra.inbound;

import static java.util.Objects.requireNonNullElse;

import io.ferrymq.jms.channel.Channel;
import io.ferrymq.jms.channel.Enlistment;
import io.ferrymq.jms.channel.Transaction;
import io.ferrymq.jms.message.Messages;
import io.ferrymq.jms.message.ObjectPolicy;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.UnitOfWork;
import jakarta.jms.Message;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.UnavailableException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands messages to one endpoint of a bean, and settles each. Owned by one session's thread.
 *
 * <p>A transacted delivery is settled by the container's transaction, through the {@link Enlistment} alone: servers
 * swallow failures to enlist and to commit, so nothing that they return or throw can be relied on.
 */
final class Courier implements AutoCloseable {
    /** WildFly throws this for a while before it tells the adapter that the bean is stopping. */
    private static final String WILDFLY_STOPPING_BEAN = "org.jboss.as.ejb3.component.EJBComponentUnavailableException";

    private static final int UNTIL_STOPPED_MILLIS = 100;

    private final ListenerType listenerType;
    private final Link link;
    private final ObjectPolicy objectPolicy;
    private final TransactionSynchronizationRegistry transactions;
    private final boolean acknowledgesLazily;
    private final @Nullable Enlistment enlistment;
    private final MessageEndpoint endpoint;
    private boolean released;

    /** Why the current delivery has failed, if that is known. */
    private @Nullable String failure;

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
        listenerType = bean.listenerType();
        link = channel.link();
        enlistment = transacted ? new Enlistment(() -> channel) : null;
        endpoint = bean.factory().createEndpoint(enlistment);
    }

    /**
     * Returns null if the messages were consumed, and otherwise why not. Throws only if the server or the broker is in
     * trouble.
     */
    @Nullable
    String deliver(List<Delivery> batch) throws ResourceException, BrokerException {
        failure = null;
        try {
            // Some servers enlist only here, so the bracket is needed although the standard makes it optional.
            endpoint.beforeDelivery(listenerType.method);
        } catch (NoSuchMethodException | ResourceException | RuntimeException | Error e) {
            putBack(batch);
            throw new ResourceException("The server could not begin a delivery.", e);
        }
        boolean consumed =
                enlistment == null ? deliverWithoutTransaction(batch) : deliverInTransaction(batch, enlistment);
        return consumed ? null : requireNonNullElse(failure, Receipt.ROLLED_BACK);
    }

    void putBack(List<Delivery> unseen) throws BrokerException {
        link.putBackAll(unseen);
    }

    @Override
    public void close() {
        if (!released) {
            released = true;
            endpoint.release();
        }
    }

    private boolean deliverInTransaction(List<Delivery> batch, Enlistment resource)
            throws ResourceException, BrokerException {
        Transaction transaction = resource.transaction();
        try {
            if (transaction == null) {
                putBack(batch);
                throw new ResourceException("The server did not enlist the delivery in a transaction."
                        + " Its own log may say why; a bean that cannot be created is one cause.");
            }
            receive(batch, transaction);
            Throwable thrown = callBean(batch);
            if (thrown != null && !isApplicationException(thrown)) {
                preventCommit(transaction);
            }
        } finally {
            endBracket(batch);
            if (transaction != null) {
                // Does nothing unless the server left the transaction unfinished.
                transaction.rollback();
            }
            resource.reset();
        }
        return transaction.isCommitted();
    }

    private void receive(List<Delivery> batch, Transaction transaction) throws BrokerException {
        for (int i = 0; i < batch.size(); i++) {
            try {
                transaction.receive(batch.get(i).receipt());
            } catch (BrokerException e) {
                putBack(batch.subList(i + 1, batch.size()));
                throw e;
            }
        }
    }

    private boolean deliverWithoutTransaction(List<Delivery> batch) throws BrokerException {
        callBean(batch);
        // The server will roll back a transaction that the bean left open, and some servers only log that they did.
        if (failure == null && transactions.getTransactionStatus() != Status.STATUS_NO_TRANSACTION) {
            noteFailure(batch, "The bean returned without ending the transaction that it began.");
        }
        endBracket(batch);
        if (failure != null) {
            link.rollback(receiptsOf(batch)).await();
            return false;
        }
        if (batch.size() == 1) {
            link.acknowledge(batch.get(0).receipt(), acknowledgesLazily).await();
        } else {
            link.commit(receiptsOf(batch)).await();
        }
        return true;
    }

    /** WildFly refuses a call to a bean that is stopping, and then commits the delivery as if the bean had handled it. */
    private void preventCommit(Transaction transaction) {
        try {
            transactions.setRollbackOnly();
        } catch (RuntimeException e) {
            transaction.rollback();
        }
    }

    /** Returns what the bean or its container threw, if anything. */
    private @Nullable Throwable callBean(List<Delivery> batch) {
        try {
            Message[] messages = new Message[batch.size()];
            Arrays.setAll(
                    messages,
                    i -> Messages.received(batch.get(i).message(), batch.get(i).count(), objectPolicy, null));
            listenerType.call(endpoint, List.of(messages));
            return null;
        } catch (Throwable e) {
            noteFailure(batch, describe(e));
            if (e.getClass().getName().equals(WILDFLY_STOPPING_BEAN)) {
                batch.forEach(delivery -> delivery.receipt().excuse(UNTIL_STOPPED_MILLIS));
            }
            return e;
        }
    }

    private void endBracket(List<Delivery> batch) {
        try {
            endpoint.afterDelivery();
        } catch (Throwable e) {
            noteFailure(batch, describe(e));
        }
    }

    /** The first failure is the cause of any others. */
    private void noteFailure(List<Delivery> batch, String description) {
        if (failure == null) {
            failure = description;
            batch.forEach(delivery -> delivery.receipt().noteFailure(description));
        }
    }

    private static UnitOfWork receiptsOf(List<Delivery> batch) {
        return UnitOfWork.receiving(batch.stream().map(Delivery::receipt).toList());
    }

    /** Only with one of these can a bean fail and still mean its transaction to commit. */
    private static boolean isApplicationException(Throwable failure) {
        return Stream.<Class<?>>iterate(failure.getClass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getAnnotations()))
                .anyMatch(
                        annotation -> annotation.annotationType().getName().equals("jakarta.ejb.ApplicationException"));
    }

    /** Names the bean's own exception, not the container's wrapping of it. */
    private static String describe(Throwable failure) {
        Throwable cause = failure.getCause();
        String type = failure.getClass().getName();
        boolean wrapping = type.startsWith("jakarta.ejb.") || type.equals("java.rmi.RemoteException");
        return wrapping && cause != null ? describe(cause) : failure.toString();
    }
}

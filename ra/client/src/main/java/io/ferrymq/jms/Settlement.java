package io.ferrymq.jms;

import io.ferrymq.jms.channel.Transaction;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Delivery;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.EncodedMessage;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.ArrayList;
import java.util.List;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a session's sends and receipts become final: with a transaction if there is one, and otherwise by the
 * session's mode, which a subclass stands for. The monitor guards it, since {@code close} may come from any thread.
 */
abstract sealed class Settlement permits AutomaticSettlement, ClientSettlement, TransactedSettlement {
    final Host host;
    final SessionMode mode;
    private final SendOrder sendOrder = new SendOrder();
    private List<Receipt> unacknowledged = new ArrayList<>();

    Settlement(Host host, SessionMode mode) {
        this.host = host;
        this.mode = mode;
    }

    static Settlement of(Host host, SessionMode mode) {
        return switch (mode) {
            case AUTO, DUPS_OK -> new AutomaticSettlement(host, mode);
            case CLIENT -> new ClientSettlement(host);
            case TRANSACTED -> new TransactedSettlement(host);
            case XA -> new XaSettlement(host);
        };
    }

    /** Returns the transaction that work belongs to now, or null if there is none. */
    @Nullable
    Transaction transaction() {
        return host.transaction();
    }

    XAResource xaResource() {
        throw new IllegalStateRuntimeException("This is not an XA session. Make one with createXASession.");
    }

    final boolean isTransacted() {
        return mode.code == Session.SESSION_TRANSACTED || host.transaction() != null;
    }

    final int modeCode() {
        return isTransacted() ? Session.SESSION_TRANSACTED : mode.code;
    }

    /** Tells whether messages are acknowledged without the application's doing, whenever there is no transaction. */
    boolean mayBeAutomatic() {
        return false;
    }

    /** A completion listener is told only what the broker has confirmed, even of a non-persistent message. */
    final Confirmation send(EncodedMessage message, boolean hasListener) throws BrokerException {
        Transaction transaction = transaction();
        if (transaction == null) {
            return sendOrder.send(link(), message, hasListener);
        }
        transaction.send(message);
        return Confirmation.DONE;
    }

    /** Comes before each receipt, so that a crash can repeat no automatically acknowledged message but the last. */
    void awaitLastAcknowledgement() throws BrokerException {}

    /** Settles the message that {@code receive} is about to return, and returns it in the form that the reading gives it. */
    <T> @Nullable T handOver(Delivery delivery, Message message, Reading<T> reading)
            throws JMSException, BrokerException {
        received(delivery.receipt());
        return reading.of(message);
    }

    /** Records that the application is about to see a message. */
    final synchronized void received(Receipt receipt) throws BrokerException {
        Transaction transaction = transaction();
        if (transaction == null) {
            unacknowledged.add(receipt);
        } else {
            transaction.receive(receipt);
        }
    }

    void listenerReturned() throws BrokerException {}

    void listenerThrew() throws BrokerException {}

    void consumerClosed() {}

    /** The standard has every mode but one ignore this. */
    void acknowledge() throws BrokerException {}

    final void recover() throws JMSException, BrokerException {
        if (isTransacted()) {
            throw Errors.illegalState("A transacted session cannot recover. Roll its transaction back.");
        }
        giveBackUnacknowledged();
    }

    void commit() throws JMSException, BrokerException {
        throw refusalTo("commit");
    }

    void rollback() throws JMSException {
        throw refusalTo("rollback");
    }

    /** Leaves a manager's transaction to the manager. */
    void close() {
        Quietly.run(this::giveBackUnacknowledged);
    }

    /** Says why a session with no transaction of its own cannot end one. */
    JMSException refusalTo(String method) {
        return Errors.illegalState("This session cannot " + method + ": "
                + (host.isContainer()
                        ? "in a web or EJB container, sessions follow the container's transaction."
                        : "it is not transacted."));
    }

    final void giveBackUnacknowledged() throws BrokerException {
        List<Receipt> receipts = takeUnacknowledged();
        if (!receipts.isEmpty()) {
            link().rollback(UnitOfWork.receiving(receipts)).await();
        }
    }

    final synchronized List<Receipt> takeUnacknowledged() {
        List<Receipt> taken = unacknowledged;
        unacknowledged = new ArrayList<>(1);
        return taken;
    }

    final Link link() {
        return host.channel().link();
    }
}

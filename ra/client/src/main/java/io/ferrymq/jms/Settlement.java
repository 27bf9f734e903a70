package io.ferrymq.jms;

import io.ferrymq.jms.channel.Enlistment;
import io.ferrymq.jms.channel.Transaction;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Link;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.EncodedMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import jakarta.jms.TransactionInProgressException;
import java.util.ArrayList;
import java.util.List;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a session's sends and receipts become final: with a manager's transaction if there is one, and otherwise
 * by the session's mode. The monitor guards it, since {@code close} may come from any thread.
 */
final class Settlement {
    private final Host host;
    private final SessionMode mode;
    private final SendOrder sendOrder = new SendOrder();
    private final @Nullable Enlistment enlistment;
    private @Nullable Transaction local;
    private List<Receipt> unacknowledged = new ArrayList<>();
    private @Nullable Receipt inHand;
    private Confirmation lastAcknowledgement = Confirmation.DONE;

    Settlement(Host host, SessionMode mode) {
        this.host = host;
        this.mode = mode;
        enlistment = mode == SessionMode.XA ? new Enlistment(host::channel) : null;
    }

    @Nullable
    XAResource xaResource() {
        return enlistment;
    }

    boolean isTransacted() {
        return mode.code == Session.SESSION_TRANSACTED || host.transaction() != null;
    }

    int modeCode() {
        return isTransacted() ? Session.SESSION_TRANSACTED : mode.code;
    }

    /** Tells whether a message that is handed over now is acknowledged without the application's doing. */
    boolean isAutomatic() {
        return mayBeAutomatic() && transaction() == null;
    }

    /** Tells whether that is so at any time, since a consumer can outlast a manager's transaction. */
    boolean mayBeAutomatic() {
        return mode != SessionMode.CLIENT && mode != SessionMode.TRANSACTED;
    }

    /** A completion listener is told only what the broker has confirmed, even of a non-persistent message. */
    Confirmation send(EncodedMessage message, boolean hasListener) throws BrokerException {
        Transaction transaction = transaction();
        if (transaction == null) {
            return sendOrder.send(link(), message, hasListener);
        }
        transaction.send(message);
        return Confirmation.DONE;
    }

    /** Comes before each receipt, so that a crash can repeat no automatically acknowledged message but the last. */
    void awaitLastAcknowledgement() throws BrokerException {
        Confirmation confirmation;
        synchronized (this) {
            acknowledgeWhatIsInHand();
            confirmation = lastAcknowledgement;
            lastAcknowledgement = Confirmation.DONE;
        }
        confirmation.await();
    }

    /** Records that the application is about to see a message. */
    synchronized void received(Receipt receipt) throws BrokerException {
        Transaction transaction = transaction();
        if (transaction == null) {
            unacknowledged.add(receipt);
        } else {
            transaction.receive(receipt);
        }
    }

    /** The application has got its message: {@code receive} is returning, or a listener has. */
    synchronized void handled() throws BrokerException {
        if (mode != SessionMode.CLIENT) {
            for (Receipt receipt : takeUnacknowledged().receipts()) {
                acknowledgeAutomatically(receipt);
            }
        }
    }

    /**
     * A group's message, which {@code receive} is returning in an automatic mode. Its acknowledgement would let another
     * consumer start on the group's next, so that waits until the application is back for more or closes a consumer.
     */
    synchronized void receivedOfGroup(Receipt receipt) {
        inHand = receipt;
    }

    synchronized void acknowledgeWhatIsInHand() throws BrokerException {
        Receipt receipt = inHand;
        inHand = null;
        if (receipt != null) {
            acknowledgeAutomatically(receipt);
        }
    }

    /** A listener has thrown. In the automatic modes its message comes again at once. */
    void failed() throws BrokerException {
        if (mode != SessionMode.CLIENT) {
            giveBackUnacknowledged();
        }
    }

    void acknowledge() throws BrokerException {
        if (mode == SessionMode.CLIENT) {
            Transaction.receiving(host.channel(), takeUnacknowledged().receipts())
                    .commit();
        }
    }

    void recover() throws JMSException, BrokerException {
        if (isTransacted()) {
            throw Errors.illegalState("A transacted session cannot recover. Roll its transaction back.");
        }
        giveBackUnacknowledged();
    }

    void commit() throws JMSException, BrokerException {
        checkLocallyTransacted("commit");
        takeLocal().commit();
    }

    void rollback() throws JMSException {
        checkLocallyTransacted("rollback");
        takeLocal().rollback();
    }

    /** Leaves a manager's transaction to the manager. */
    void close() {
        if (mode == SessionMode.TRANSACTED) {
            takeLocal().rollback();
        }
        Quietly.run(this::giveBackUnacknowledged);
        Quietly.run(this::awaitLastAcknowledgement);
    }

    private void acknowledgeAutomatically(Receipt receipt) throws BrokerException {
        lastAcknowledgement = link().acknowledge(receipt, mode == SessionMode.DUPS_OK);
    }

    private @Nullable Transaction transaction() {
        if (enlistment != null) {
            return enlistment.transaction();
        }
        return mode == SessionMode.TRANSACTED ? local() : host.transaction();
    }

    private synchronized Transaction local() {
        if (local == null) {
            local = new Transaction(host.channel());
        }
        return local;
    }

    private synchronized Transaction takeLocal() {
        Transaction taken = local();
        local = null;
        return taken;
    }

    private void giveBackUnacknowledged() throws BrokerException {
        UnitOfWork unit = takeUnacknowledged();
        if (!unit.isEmpty()) {
            link().rollback(unit).await();
        }
    }

    private synchronized UnitOfWork takeUnacknowledged() {
        UnitOfWork unit = UnitOfWork.receiving(unacknowledged);
        unacknowledged = new ArrayList<>(1);
        return unit;
    }

    private void checkLocallyTransacted(String method) throws JMSException {
        if (enlistment != null) {
            throw new TransactionInProgressException(
                    "An XA session cannot " + method + "; its transaction manager does.");
        }
        if (mode != SessionMode.TRANSACTED) {
            throw Errors.illegalState("This session cannot " + method + ": "
                    + (host.isContainer()
                            ? "in a web or EJB container, sessions follow the container's transaction."
                            : "it is not transacted."));
        }
    }

    private Link link() {
        return host.channel().link();
    }
}

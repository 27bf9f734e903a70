package io.ferrymq.jms.channel;

import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Confirmation;
import io.ferrymq.protocol.link.Quietly;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.Staged;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.EncodedMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Collects the sends and receipts of a local transaction or an XA branch. The broker hears of a small one only when it
 * ends. The monitor guards it, since a transaction manager may end it from any thread while its session still works.
 */
public final class Transaction {
    /** Beyond this, messages go to the broker as they are sent, so that a transaction of any size fits in memory. */
    private static final int MOST_HELD_BYTES = 512 * 1024;

    private enum State {
        OPEN,
        ROLLBACK_ONLY,
        ENDED
    }

    /** The broker's part in ending a transaction. */
    private interface Ending {
        Confirmation apply(UnitOfWork unit) throws BrokerException;
    }

    private final Channel channel;
    /** Held for a whole send, which may wait for the broker. Ending the transaction never needs it. */
    private final Object sending = new Object();

    private final List<Staged> staged = new ArrayList<>();
    private final List<EncodedMessage> held = new ArrayList<>();
    private final List<Receipt> receipts = new ArrayList<>();
    private long heldBytes;
    private State state = State.OPEN;
    private volatile boolean committed;

    public Transaction(Channel channel) {
        this.channel = channel;
    }

    /** Returns a transaction that acknowledges these messages. */
    public static Transaction receiving(Channel channel, List<Receipt> receipts) {
        Transaction transaction = new Transaction(channel);
        transaction.receipts.addAll(receipts);
        return transaction;
    }

    public void send(EncodedMessage message) throws BrokerException {
        synchronized (sending) {
            List<EncodedMessage> overflow = hold(message);
            if (!overflow.isEmpty()) {
                stage(overflow);
            }
        }
    }

    /** Makes the message's acknowledgement part of this transaction, or gives it back unseen if it is too late. */
    public void receive(Receipt receipt) throws BrokerException {
        synchronized (this) {
            if (state == State.OPEN) {
                receipts.add(receipt);
                return;
            }
        }
        channel.link().putBack(receipt);
        throw notOpen();
    }

    /** Throws with the reason {@code ROLLED_BACK} or {@code OUTCOME_UNKNOWN}, and no other. */
    public void commit() throws BrokerException {
        end(channel.link()::commit);
        noteCommitted();
    }

    /** Tells whether it has committed, or is prepared and has been told to. */
    public boolean isCommitted() {
        return committed;
    }

    /** Does nothing if the transaction has ended. It cannot fail: a broker that is gone has rolled back by itself. */
    public void rollback() {
        UnitOfWork unit;
        synchronized (this) {
            if (state == State.ENDED) {
                return;
            }
            unit = takeUnit();
        }
        rollback(unit);
    }

    public synchronized boolean isOpen() {
        return state == State.OPEN;
    }

    /** Returns false if there was nothing to prepare. Throws as {@link #commit} does. */
    boolean prepare(BranchId branch) throws BrokerException {
        boolean hadWork = end(unit -> channel.link().prepare(branch, unit));
        synchronized (this) {
            // The broker has them now, and the branch may be remembered for long.
            Stream.of(staged, held, receipts).forEach(List::clear);
        }
        return hadWork;
    }

    void noteCommitted() {
        committed = true;
    }

    synchronized void setRollbackOnly() {
        if (state == State.OPEN) {
            state = State.ROLLBACK_ONLY;
        }
    }

    private boolean end(Ending ending) throws BrokerException {
        UnitOfWork unit = null;
        try {
            synchronized (this) {
                checkOpen();
                unit = takeUnit();
            }
            if (!unit.isEmpty()) {
                ending.apply(unit).await();
            }
            return !unit.isEmpty();
        } catch (BrokerException e) {
            // Even if the outcome is unknown: the broker ignores a rollback of what it has committed or prepared.
            if (unit == null) {
                rollback();
            } else {
                rollback(unit);
            }
            if (e.reason() == BrokerException.Reason.OUTCOME_UNKNOWN) {
                throw e;
            }
            throw new BrokerException(
                    BrokerException.Reason.ROLLED_BACK, "The transaction was rolled back. " + e.getMessage(), e);
        }
    }

    private UnitOfWork takeUnit() {
        state = State.ENDED;
        return new UnitOfWork(staged, held, receipts);
    }

    private void rollback(UnitOfWork unit) {
        if (!unit.staged().isEmpty() || !unit.receipts().isEmpty()) {
            Quietly.run(() -> channel.link().rollback(unit).await());
        }
    }

    /** Returns nothing if there was room for the message, and otherwise all that must be staged, with the message last. */
    private synchronized List<EncodedMessage> hold(EncodedMessage message) throws BrokerException {
        checkOpen();
        if (heldBytes + message.size() > MOST_HELD_BYTES) {
            return Stream.concat(held.stream(), Stream.of(message)).toList();
        }
        held.add(message);
        heldBytes += message.size();
        return List.of();
    }

    /** Changes nothing unless it succeeds. */
    private void stage(List<EncodedMessage> messages) throws BrokerException {
        List<Staged> done = new ArrayList<>();
        try {
            for (EncodedMessage message : messages) {
                done.add(channel.link().stage(message));
            }
            replaceHeldWith(done);
        } catch (BrokerException e) {
            rollback(new UnitOfWork(done, List.of(), List.of()));
            throw e;
        }
    }

    private synchronized void replaceHeldWith(List<Staged> done) throws BrokerException {
        checkOpen();
        staged.addAll(done);
        held.clear();
        heldBytes = 0;
    }

    private void checkOpen() throws BrokerException {
        if (state != State.OPEN) {
            throw notOpen();
        }
    }

    private static BrokerException notOpen() {
        return new BrokerException(
                BrokerException.Reason.ROLLED_BACK,
                "The transaction has timed out, or its manager has ended it or marked it for rollback.");
    }
}

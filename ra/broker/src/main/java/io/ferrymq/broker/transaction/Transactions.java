package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.routing.IndexLimit;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.broker.routing.Router;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.Staged;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.store.Room;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Settles units of work, each within the current turn, which makes it atomic. */
public final class Transactions {
    private final Store store;
    private final Bodies bodies;
    private final Inventory inventory;
    private final Router router;
    private final IndexLimit indexLimit;
    private final Failures failures;

    public Transactions(Store store, Bodies bodies, Inventory inventory, Router router, IndexLimit indexLimit) {
        this.store = store;
        this.bodies = bodies;
        this.inventory = inventory;
        this.router = router;
        this.indexLimit = indexLimit;
        failures = new Failures(store, bodies, inventory, router);
    }

    public Staged stage(Loans loans, EncodedMessage message, MessageCheck check) throws BrokerException, IOException {
        Envelope envelope = message.envelope();
        check.check(message, envelope.destination());
        checkRoom(diskNeededBy(message, envelope), false);
        indexLimit.checkRoomIn(envelope.destination());
        Parcel parcel = Parcel.of(envelope, message.group(), bodies.hold(message));
        if (parcel.persistent()) {
            bodies.store(parcel.body());
        }
        bodies.fitIntoBudget(parcel.body(), false);
        indexLimit.noteStaged(1);
        return loans.stage(parcel);
    }

    /** Does nothing if the receipt has been settled. */
    public void acknowledge(Receipt receipt) {
        if (receipt instanceof BrokerReceipt open && open.loans.settle(open)) {
            inventory.consume(open.message);
        }
    }

    /** Rolls back whatever of the unit is still open. */
    public void rollback(UnitOfWork unit) throws IOException {
        rollback(settle(unit));
    }

    public void putBack(List<Receipt> receipts) {
        for (BrokerReceipt open : settle(UnitOfWork.receiving(receipts)).receipts()) {
            inventory.enqueue(open.message);
        }
    }

    /** Settles what a link leaves behind when it ends. */
    public void abandon(Loans loans) throws IOException {
        Transaction left = settle(loans.outstanding());
        for (BrokerReceipt receipt : left.receipts()) {
            if (receipt.whereabouts != BrokerReceipt.Whereabouts.HERE
                    && receipt.automatic
                    && !receipt.message.isPersistent()) {
                // Its acknowledgement may have been lost with the connection, and it must not come twice.
                inventory.consume(receipt.message);
            } else if (receipt.whereabouts == BrokerReceipt.Whereabouts.PREFETCHED) {
                inventory.offerAsRedelivered(receipt.message, 0);
            } else {
                failures.handleAbandoned(receipt);
            }
        }
        rollback(new Transaction(left.sends(), List.of()));
    }

    /** Makes every check that could refuse the unit, and then takes it from its links. */
    public Transaction takeOver(UnitOfWork unit, MessageCheck check) throws BrokerException, IOException {
        checkOpen(unit);
        List<Envelope> envelopes = new ArrayList<>(unit.sends().size());
        // Passing messages on, one for one, is how beans drain a full broker.
        boolean replacing = unit.sends().size() <= unit.receipts().size();
        long diskBytes = 0;
        for (EncodedMessage message : unit.sends()) {
            Envelope envelope = message.envelope();
            check.check(message, envelope.destination());
            if (!replacing) {
                indexLimit.checkRoomIn(envelope.destination());
            }
            envelopes.add(envelope);
            diskBytes += diskNeededBy(message, envelope);
        }
        checkRoom(diskBytes, replacing);

        Transaction transaction = settle(unit);
        for (int i = 0; i < envelopes.size(); i++) {
            EncodedMessage message = unit.sends().get(i);
            transaction.sends().add(Parcel.of(envelopes.get(i), message.group(), bodies.hold(message)));
        }
        return transaction;
    }

    public void commit(Transaction transaction) throws IOException {
        for (BrokerReceipt receipt : transaction.receipts()) {
            inventory.consume(receipt.message);
        }
        for (Parcel parcel : transaction.sends()) {
            router.route(parcel);
        }
    }

    void rollback(Transaction transaction) throws IOException {
        for (BrokerReceipt receipt : transaction.receipts()) {
            failures.handle(receipt);
        }
        for (Parcel parcel : transaction.sends()) {
            bodies.release(parcel.body());
        }
    }

    private Transaction settle(UnitOfWork unit) {
        Transaction transaction = new Transaction(
                new ArrayList<>(unit.staged().size() + unit.sends().size()),
                new ArrayList<>(unit.receipts().size()));
        for (Staged staged : unit.staged()) {
            if (staged instanceof StagedParcel open && open.loans.settle(open)) {
                transaction.sends().add(open.parcel);
                indexLimit.noteStaged(-1);
            }
        }
        for (Receipt receipt : unit.receipts()) {
            if (receipt instanceof BrokerReceipt open && open.loans.settle(open)) {
                transaction.receipts().add(open);
            }
        }
        return transaction;
    }

    private static void checkOpen(UnitOfWork unit) throws BrokerException {
        boolean open = true;
        for (Staged staged : unit.staged()) {
            open &= staged instanceof StagedParcel parcel && parcel.loans.isOpen(parcel);
        }
        for (Receipt receipt : unit.receipts()) {
            open &= receipt instanceof BrokerReceipt taken && taken.loans.isOpen(taken);
        }
        if (!open) {
            throw new BrokerException(
                    BrokerException.Reason.ROLLED_BACK, "Part of the work was rolled back when its connection ended.");
        }
    }

    private long diskNeededBy(EncodedMessage message, Envelope envelope) {
        return envelope.persistent() || !bodies.hasMemoryFor(message.size()) ? message.size() : 0;
    }

    private void checkRoom(long bytes, boolean replacing) throws BrokerException, IOException {
        Room room = bytes == 0 ? Room.PLENTY : store.roomFor(bytes);
        if (room == Room.NONE || (room == Room.ONLY_TO_REPLACE && !replacing)) {
            throw new BrokerException(
                    BrokerException.Reason.LIMIT,
                    "The disk of Ferry's data directory is full, so it takes no new messages."
                            + " Consume or purge some, or make room; it then carries on by itself.");
        }
    }
}

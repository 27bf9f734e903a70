package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.routing.Duplicates;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.broker.routing.Router;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.link.Staged;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Settles units of work, each within the current turn, which makes it atomic. */
public final class Transactions {

    private final Bodies bodies;
    private final Inventory inventory;
    private final Router router;
    private final Capacity capacity;
    private final Duplicates duplicates;
    private final Failures failures;

    public Transactions(
            Store store,
            Turns turns,
            Bodies bodies,
            Inventory inventory,
            Router router,
            Capacity capacity,
            Duplicates duplicates) {
        this.duplicates = duplicates;

        this.bodies = bodies;
        this.inventory = inventory;
        this.router = router;
        this.capacity = capacity;
        Removals removals = new Removals(store, bodies, inventory, router);
        failures = new Failures(turns, bodies, inventory, removals);
        inventory.departures.setMover(removals);
    }

    public Staged stage(Loans loans, EncodedMessage message, MessageCheck check) throws BrokerException, IOException {
        Envelope envelope = message.envelope();
        check.check(message, envelope.destination());
        capacity.checkStaging(capacity.diskFor(message, envelope.persistent()));
        Parcel parcel = Parcel.of(message, envelope, bodies);
        if (parcel.persistent()) {
            bodies.store(parcel.body());
        }
        bodies.fitIntoBudget(parcel.body(), false);
        capacity.promise(1);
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

    /** Moves a message that has been taken to its dead-letter queue. Returns false if it has none, or the disk is full. */
    public boolean deadLetter(QueuedMessage message, String failure) throws IOException {
        return failures.deadLetterAtOnce(message, failure);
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
        rollback(new Transaction(left.sends(), List.of(), 0));
    }

    /** Makes every check that could refuse the unit, and then takes it from its links. Duplicates are left out. */
    public Transaction takeOver(UnitOfWork unit, MessageCheck check) throws BrokerException, IOException {
        checkOpen(unit);
        List<Parcel> sends = new ArrayList<>(unit.staged().size() + unit.sends().size());
        // A client may name one twice.
        if (!unit.staged().isEmpty()) {
            unit.staged().stream().distinct().forEach(staged -> sends.add(((StagedParcel) staged).parcel));
        }
        int stagedCount = sends.size();
        long diskBytes = 0;
        try {
            for (EncodedMessage message : unit.sends()) {
                Envelope envelope = message.envelope();
                check.check(message, envelope.destination());
                diskBytes += capacity.diskFor(message, envelope.persistent());
                sends.add(Parcel.of(message, envelope, bodies));
            }
            if (anyHasKey(sends)) {
                return takeOverOriginals(unit, duplicates.screen(sends));
            }
            long copies = capacity.check(sends, diskBytes, unit.receipts());
            return new Transaction(sends, settle(unit).receipts(), copies);
        } catch (BrokerException e) {
            sends.stream().skip(stagedCount).forEach(parcel -> bodies.release(parcel.body()));
            throw e;
        }
    }

    /** Refuses what a send would be refused, and sends nothing. */
    public void rehearse(EncodedMessage message) throws BrokerException, IOException {
        rollback(takeOver(UnitOfWork.sending(message), (checked, destination) -> {}));
    }

    public void commit(Transaction transaction) throws IOException {
        for (BrokerReceipt receipt : transaction.receipts()) {
            inventory.consume(receipt.message);
        }
        for (Parcel parcel : transaction.sends()) {
            if (duplicates.admit(parcel)) {
                router.route(parcel);
            } else {
                duplicates.drop(parcel);
            }
        }
    }

    void rollback(Transaction transaction) throws IOException {
        failures.handle(transaction.receipts());
        for (Parcel parcel : transaction.sends()) {
            bodies.release(parcel.body());
        }
    }

    /** A duplicate needs no room, so a retry succeeds even if its original has filled the queue. */
    private Transaction takeOverOriginals(UnitOfWork unit, Duplicates.Screening screening)
            throws BrokerException, IOException {
        long diskBytes = 0;
        for (Parcel original : screening.originals()) {
            diskBytes += capacity.diskFor(original);
        }
        long copies = capacity.check(screening.originals(), diskBytes, unit.receipts());
        List<BrokerReceipt> receipts = settle(unit).receipts();
        screening.duplicates().forEach(duplicates::drop);
        return new Transaction(screening.originals(), receipts, copies);
    }

    private static boolean anyHasKey(List<Parcel> sends) {
        for (Parcel send : sends) {
            if (send.fingerprint() != null) {
                return true;
            }
        }
        return false;
    }

    private Transaction settle(UnitOfWork unit) {
        Transaction transaction = new Transaction(
                new ArrayList<>(unit.staged().size()),
                new ArrayList<>(unit.receipts().size()),
                0);
        for (Staged staged : unit.staged()) {
            if (staged instanceof StagedParcel open && open.loans.settle(open)) {
                transaction.sends().add(open.parcel);
                capacity.promise(-1);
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
            open &= receipt instanceof BrokerReceipt taken && taken.open;
        }
        if (!open) {
            throw new BrokerException(
                    BrokerException.Reason.ROLLED_BACK, "Part of the work was rolled back when its connection ended.");
        }
    }
}

package io.ferrymq.broker.transaction;

import io.ferrymq.broker.backlog.Backlog;
import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.routing.Duplicates;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.broker.routing.Router;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Receipt;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.store.Room;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.util.List;

/**
 * Refuses work before it fills the disk, or the heap with the index of its messages. Past either limit lies a reserve, for
 * work that replaces what it consumes; the index's also serves small backlogs, so that a consumer that has stopped does
 * not stop other destinations. It also refuses what a policy has no room for. Guarded by {@link Turns}.
 */
public final class Capacity {
    /** The store has a row for each entry, and a backlog for each message. */
    private static final int ROW_BYTES = 25;

    /** What a message takes beside its rows while it is staged, being committed, delayed, with a consumer or retried. */
    private static final int OBJECT_BYTES = 250;

    /** A message is copied for each backlog that it goes to, though its body is not. */
    private static final int COPY_BYTES = 2 * ROW_BYTES + OBJECT_BYTES;

    private static final int COPY_DISK_BYTES = 64;

    private static final int KEY_DISK_BYTES = 64;

    /** Keeps a step of the store well below 2 GiB. */
    private static final int MOST_COPIES = 10_000_000;

    /** More than any prefetch or batch, so that a consumer that settles its messages can always drain. */
    private static final int FEW_RECEIPTS = 20_000;

    private final long limitBytes;
    private final long reserveBytes;
    private final Store store;
    private final Ledger ledger;
    private final Bodies bodies;
    private final Inventory inventory;
    private final Router router;
    private final Duplicates duplicates;

    /** Messages that are staged, and copies that prepared branches will make. */
    private long promised;

    public Capacity(
            long limitBytes,
            Store store,
            Ledger ledger,
            Bodies bodies,
            Inventory inventory,
            Router router,
            Duplicates duplicates) {
        this.duplicates = duplicates;
        this.limitBytes = limitBytes;
        this.store = store;
        this.ledger = ledger;
        this.bodies = bodies;
        this.inventory = inventory;
        this.router = router;
        reserveBytes = limitBytes / 8;
    }

    /** Refuses one more message to a link that already has very many to settle. */
    public void checkLoan(Loans loans) throws BrokerException {
        long held = loans.receiptCount();
        if (held > FEW_RECEIPTS && (held * OBJECT_BYTES > limitBytes / 2 || usedBytes() > limitBytes + reserveBytes)) {
            throw refusal(
                    "A connection has received " + held + " messages without acknowledging them, which is all that"
                            + " the broker's indexLimit allows. Commit or acknowledge more often.");
        }
    }

    void promise(long change) {
        promised += change;
    }

    long mostCopiesOf(List<Parcel> sends) {
        return router.mostCopiesOf(sends);
    }

    /** Returns how much disk a message's body needs. */
    long diskFor(EncodedMessage message, boolean persistent) {
        return persistent || !bodies.hasMemoryFor(message.size()) ? message.size() : 0;
    }

    /** Returns how much disk its key needs, and its body unless that is there already. */
    long diskFor(Parcel parcel) {
        EncodedMessage unstored =
                parcel.body().key() == Ledger.NO_KEY ? parcel.body().resident() : null;
        return (unstored == null ? 0 : diskFor(unstored, parcel.persistent()))
                + (parcel.fingerprint() == null ? 0 : KEY_DISK_BYTES);
    }

    /** Lets a message be staged in the reserves, since only its commit shows whether it replaces another. */
    void checkStaging(long diskBytes) throws BrokerException, IOException {
        checkDisk(diskBytes, true);
        if (usedBytes() + OBJECT_BYTES > limitBytes + reserveBytes) {
            throw indexIsFull();
        }
    }

    /**
     * Checks a whole unit of work, and returns at least the number of copies that it will make.
     *
     * @param diskBytes what its bodies need, but for those that are staged
     */
    long check(List<Parcel> sends, long diskBytes, List<Receipt> received) throws BrokerException, IOException {
        if (inventory.policies().restrictSends()) {
            for (Parcel send : sends) {
                router.checkMayCreate(send.destination());
            }
        }
        return checkRoom(sends, diskBytes, received);
    }

    /** The same, whether or not the destinations may be made. */
    long checkRoom(List<Parcel> sends, long diskBytes, List<Receipt> received) throws BrokerException, IOException {
        if (inventory.policies().restrictSends()) {
            checkPolicies(sends, received);
        }
        int receipts = received.size();
        long copies = mostCopiesOf(sends);
        if (usedBytes() + copies * COPY_BYTES > limitBytes || copies > MOST_COPIES) {
            copies = router.copiesOf(sends);
            checkIndex(sends, copies, receipts);
        }
        boolean usesDisk = false;
        for (Parcel send : sends) {
            usesDisk |= send.persistent() || send.body().key() != Ledger.NO_KEY;
        }
        // Passing messages on, one for one, is how beans drain a full broker.
        checkDisk(diskBytes + (usesDisk ? copies * COPY_DISK_BYTES : 0), sends.size() <= receipts);
        return copies;
    }

    /** Returns what the sends would add to the backlogs that refuse when they are full. */
    Claims claimsOf(List<Parcel> sends) throws IOException {
        Claims claims = new Claims();
        if (inventory.policies().restrictSends()) {
            for (Parcel send : sends) {
                for (Backlog target : router.openRefusingTargets(send)) {
                    claims.add(target, bodies.sizeOf(send.body()));
                }
            }
        }
        return claims;
    }

    private void checkPolicies(List<Parcel> sends, List<Receipt> received) throws BrokerException, IOException {
        Claims claims = claimsOf(sends);
        for (Receipt receipt : received) {
            claims.subtract(((BrokerReceipt) receipt).message, bodies);
        }
        claims.check();
    }

    private void checkIndex(List<Parcel> sends, long copies, int receipts) throws BrokerException {
        long most = Math.min(limitBytes / COPY_BYTES, MOST_COPIES);
        if (copies > most) {
            throw refusal(
                    "The transaction would put " + copies + " messages in queues and subscriptions, and the broker's"
                            + " indexLimit allows " + most + " at once. Commit more often.");
        }
        if (copies <= receipts && sends.stream().allMatch(send -> send.timing().deliveryTime() == 0)) {
            return;
        }
        long excess = usedBytes() + copies * COPY_BYTES - limitBytes;
        if (excess > reserveBytes
                || (excess > 0
                        && sends.stream().map(Parcel::destination).distinct().anyMatch(router::leadsToLargeBacklog))) {
            throw indexIsFull();
        }
    }

    private void checkDisk(long bytes, boolean mayUseReserve) throws BrokerException, IOException {
        Room room = bytes == 0 ? Room.PLENTY : store.roomFor(bytes);
        if (room == Room.NONE || (room == Room.ONLY_TO_REPLACE && !mayUseReserve)) {
            throw refusal("The disk of Ferry's data directory is full, so it takes no new messages."
                    + " Consume or purge some, or make room; it then carries on by itself.");
        }
    }

    public long limitBytes() {
        return limitBytes;
    }

    /** Tells whether the index has no room for one more message in a large backlog. */
    public boolean isIndexFull() {
        return usedBytes() + COPY_BYTES > limitBytes;
    }

    public long usedBytes() {
        return ROW_BYTES * (ledger.entryCount() + inventory.messageCount())
                + OBJECT_BYTES * (inventory.objectCount() + promised)
                + (long) (Duplicates.KEY_BYTES - ROW_BYTES) * duplicates.keyCount();
    }

    private BrokerException indexIsFull() {
        return refusal("The " + (inventory.messageCount() + promised)
                + " messages in the broker have used up its indexLimit of " + limitBytes
                + " bytes. Consume some, or give the broker more memory; it then carries on by itself.");
    }

    private static BrokerException refusal(String message) {
        return new BrokerException(BrokerException.Reason.LIMIT, message);
    }
}

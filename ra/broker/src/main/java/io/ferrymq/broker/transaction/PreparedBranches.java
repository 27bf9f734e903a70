package io.ferrymq.broker.transaction;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.access.Right;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.UnitOfWork;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The XA branches that wait for their transaction manager, for as long as it takes. Guarded by {@link Turns}. */
public final class PreparedBranches {
    private record Prepared(long entryKey, String owner, Transaction transaction) {
        boolean isOpenTo(Permissions permissions) {
            return transaction.sends().stream()
                            .map(Parcel::destination)
                            .allMatch(destination -> permissions.mayActFor(owner, Right.SEND, destination))
                    && transaction.receipts().stream()
                            .map(receipt -> receipt.message.backlog().identity().source())
                            .allMatch(source -> permissions.mayActFor(owner, Right.CONSUME, source));
        }
    }

    private final Ledger ledger;
    private final Bodies bodies;
    private final Transactions transactions;
    private final Capacity capacity;
    private final Doubts doubts;
    private final Map<BranchId, Prepared> branches = new LinkedHashMap<>();

    public PreparedBranches(Turns turns, Ledger ledger, Bodies bodies, Transactions transactions, Capacity capacity) {
        this.capacity = capacity;
        doubts = new Doubts(turns);
        this.ledger = ledger;
        this.bodies = bodies;
        this.transactions = transactions;
    }

    public void prepare(BranchId id, String owner, UnitOfWork unit, MessageCheck check)
            throws BrokerException, IOException {
        if (branches.containsKey(id)) {
            throw new BrokerException(
                    BrokerException.Reason.DUPLICATE_BRANCH, "The branch " + id + " is prepared already.");
        }
        Transaction transaction = transactions.takeOver(unit, check);
        Entry.Branch entry = new Entry.Branch(id, owner, new ArrayList<>(), new ArrayList<>());
        for (Parcel parcel : transaction.sends()) {
            if (parcel.persistent()) {
                long bodyKey = bodies.store(parcel.body());
                entry.sends()
                        .add(new Entry.Branch.Send(parcel.destination(), parcel.origin(), parcel.timing(), bodyKey));
            }
            bodies.fitIntoBudget(parcel.body(), true);
        }
        for (BrokerReceipt receipt : transaction.receipts()) {
            if (receipt.message.isLogged()) {
                entry.receivedKeys().add(receipt.message.key());
            }
            if (receipt.ordering == Ordering.STRICT) {
                receipt.message.backlog().holdLineFor(receipt.message);
            }
        }
        add(id, new Prepared(ledger.put(entry), owner, transaction));
        ledger.requireSync();
    }

    /** Takes back a branch from the store. Who received its messages is not known, so strict readers wait for them. */
    public void restore(long entryKey, Entry.Branch entry, List<Parcel> sends, List<QueuedMessage> received) {
        List<BrokerReceipt> receipts = new ArrayList<>();
        for (QueuedMessage message : received) {
            message.backlog().holdLineFor(message);
            receipts.add(new BrokerReceipt(new Loans(), message, RetryPolicy.AT_ONCE, Ordering.STRICT, false));
        }
        add(
                entry.id(),
                new Prepared(entryKey, entry.owner(), new Transaction(sends, receipts, capacity.mostCopiesOf(sends))));
    }

    /** Commits or rolls back, and returns false if there is no such branch. */
    public boolean finish(BranchId id, boolean commit, Permissions permissions) throws BrokerException, IOException {
        // Even "no such branch" waits for the disk: the manager forgets a branch that another call is still finishing.
        ledger.requireSync();
        Prepared prepared = branches.get(id);
        if (prepared == null) {
            return false;
        }
        if (!prepared.isOpenTo(permissions)) {
            throw new BrokerException(
                    BrokerException.Reason.NOT_ALLOWED,
                    "The branch " + id + " belongs to another user, and the user " + Text.quote(permissions.user())
                            + " has no administer permission for its destinations.");
        }
        branches.remove(id);
        doubts.end(id);
        capacity.promise(-prepared.transaction().copies());
        ledger.remove(prepared.entryKey());
        if (commit) {
            transactions.commit(prepared.transaction());
        } else {
            transactions.rollback(prepared.transaction());
        }
        return true;
    }

    /** Lists the branches that the user may finish, as they will be once the current turn is durable. */
    public List<BranchId> list(Permissions permissions) {
        ledger.requireSync();
        return branches.entrySet().stream()
                .filter(branch -> branch.getValue().isOpenTo(permissions))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Its commit cannot be refused, so its room is kept from now on. */
    private void add(BranchId id, Prepared prepared) {
        branches.put(id, prepared);
        doubts.begin(id);
        capacity.promise(prepared.transaction().copies());
    }
}

package io.ferrymq.broker.transaction;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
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
    private record Prepared(long entryKey, Transaction transaction) {}

    private final Ledger ledger;
    private final Bodies bodies;
    private final Transactions transactions;
    private final Map<BranchId, Prepared> branches = new LinkedHashMap<>();

    public PreparedBranches(Ledger ledger, Bodies bodies, Transactions transactions) {
        this.ledger = ledger;
        this.bodies = bodies;
        this.transactions = transactions;
    }

    public void prepare(BranchId id, UnitOfWork unit, MessageCheck check) throws BrokerException, IOException {
        if (branches.containsKey(id)) {
            throw new BrokerException(
                    BrokerException.Reason.DUPLICATE_BRANCH, "The branch " + id + " is prepared already.");
        }
        Transaction transaction = transactions.takeOver(unit, check);
        Entry.Branch entry = new Entry.Branch(id, new ArrayList<>(), new ArrayList<>());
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
            if (receipt.retries.ordered()) {
                receipt.message.backlog().holdLineFor(receipt.message);
            }
        }
        branches.put(id, new Prepared(ledger.put(entry), transaction));
        ledger.requireSync();
    }

    /** Takes back a branch from the store. Who received its messages is not known, so ordered readers wait for them. */
    public void restore(long entryKey, BranchId id, List<Parcel> sends, List<QueuedMessage> received) {
        List<BrokerReceipt> receipts = new ArrayList<>();
        for (QueuedMessage message : received) {
            message.backlog().holdLineFor(message);
            receipts.add(new BrokerReceipt(new Loans(), message, RetryPolicy.AT_ONCE, false));
        }
        branches.put(id, new Prepared(entryKey, new Transaction(sends, receipts)));
    }

    /** Commits or rolls back, and returns false if there is no such branch. */
    public boolean finish(BranchId id, boolean commit, Permissions permissions) throws BrokerException, IOException {
        // Even "no such branch" waits for the disk: the manager forgets a branch that another call is still finishing.
        ledger.requireSync();
        Prepared prepared = branches.get(id);
        if (prepared == null) {
            return false;
        }
        if (!prepared.transaction().isWithin(permissions)) {
            throw new BrokerException(
                    BrokerException.Reason.NOT_ALLOWED,
                    "The user " + Text.quote(permissions.user()) + " lacks a permission for the work of the branch "
                            + id + ".");
        }
        branches.remove(id);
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
                .filter(branch -> branch.getValue().transaction().isWithin(permissions))
                .map(Map.Entry::getKey)
                .toList();
    }
}

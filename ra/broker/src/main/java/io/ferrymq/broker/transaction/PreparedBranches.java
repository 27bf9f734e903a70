package io.ferrymq.broker.transaction;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.access.Permissions;
import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Bodies;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.broker.routing.Duplicates;
import io.ferrymq.broker.routing.Parcel;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.link.BrokerException;
import io.ferrymq.protocol.link.Ordering;
import io.ferrymq.protocol.link.RetryPolicy;
import io.ferrymq.protocol.link.UnitOfWork;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The XA branches that wait for their transaction manager, for as long as it takes. Guarded by {@link Turns}. */
public final class PreparedBranches {
    private record Prepared(long entryKey, String owner, Transaction transaction, Claims claims) {
        Entry.Involvement involvement() {
            return new Entry.Involvement(
                    owner,
                    transaction.sends().size(),
                    transaction.receipts().size(),
                    transaction.sends().stream()
                            .map(Parcel::destination)
                            .distinct()
                            .toList(),
                    transaction.receipts().stream()
                            .map(receipt -> receipt.message.backlog().identity().source())
                            .distinct()
                            .toList());
        }
    }

    private final Turns turns;
    private final Ledger ledger;
    private final Bodies bodies;
    private final Transactions transactions;
    private final Capacity capacity;
    private final Duplicates duplicates;
    private final Doubts doubts;
    private final Heuristics heuristics;
    private final Inventory inventory;
    private final Map<BranchId, Prepared> branches = new LinkedHashMap<>();

    /** Made when a bridge first needs it. */
    private @Nullable HeldBatches batches;

    public PreparedBranches(
            Turns turns,
            Ledger ledger,
            Bodies bodies,
            Inventory inventory,
            Transactions transactions,
            Capacity capacity,
            Duplicates duplicates) {
        this.duplicates = duplicates;
        this.capacity = capacity;
        this.turns = turns;
        doubts = new Doubts(turns);
        heuristics = new Heuristics(ledger);
        this.ledger = ledger;
        this.bodies = bodies;
        this.inventory = inventory;
        this.transactions = transactions;
    }

    public HeldBatches batches() {
        if (batches == null) {
            batches = new HeldBatches(turns, ledger, inventory);
        }
        return batches;
    }

    public void prepare(BranchId id, String owner, UnitOfWork unit, MessageCheck check)
            throws BrokerException, IOException {
        if (id.isOfBridge()) {
            throw new BrokerException(
                    BrokerException.Reason.NOT_ALLOWED, "The format of the Xid " + id + " is kept for bridges.");
        }
        if (branches.containsKey(id) || heuristics.find(id) != null) {
            throw new BrokerException(
                    BrokerException.Reason.DUPLICATE_BRANCH, "The branch " + id + " is prepared already.");
        }
        Transaction transaction = transactions.takeOver(unit, check);
        Claims claims = capacity.claimsOf(transaction.sends());
        Entry.Branch entry = new Entry.Branch(id, owner, new ArrayList<>(), new ArrayList<>());
        for (Parcel parcel : transaction.sends()) {
            if (parcel.persistent()) {
                long bodyKey = bodies.store(parcel.body());
                entry.sends()
                        .add(new Entry.Branch.Send(parcel.destination(), parcel.origin(), parcel.timing(), bodyKey));
            }
            duplicates.hold(parcel);
            bodies.fitIntoBudget(parcel.body(), true);
        }
        for (BrokerReceipt receipt : transaction.receipts()) {
            if (receipt.message.isLogged()) {
                entry.receivedKeys().add(receipt.message.key());
            }
            if (receipt.ordering == Ordering.STRICT) {
                receipt.message.holdLine();
            }
        }
        add(id, new Prepared(ledger.put(entry), owner, transaction, claims));
        ledger.requireSync();
    }

    /** Takes back a branch from the store. Who received its messages is not known, so strict readers wait for them. */
    public void restore(long entryKey, Entry.Branch entry, List<Parcel> sends, List<QueuedMessage> received)
            throws IOException {
        List<BrokerReceipt> receipts = new ArrayList<>();
        for (QueuedMessage message : received) {
            message.holdLine();
            receipts.add(new BrokerReceipt(new Loans(), message, RetryPolicy.AT_ONCE, Ordering.STRICT, false));
        }
        add(
                entry.id(),
                new Prepared(
                        entryKey,
                        entry.owner(),
                        new Transaction(sends, receipts, capacity.mostCopiesOf(sends)),
                        capacity.claimsOf(sends)));
    }

    public void restore(long entryKey, Entry.Heuristic outcome) {
        // Only a salvage brings back a branch that was decided, or the outcome of an earlier one with its Xid.
        if (branches.containsKey(outcome.id())) {
            ledger.remove(entryKey);
        } else {
            heuristics.restore(entryKey, outcome);
        }
    }

    /** Commits or rolls back, and returns false if there is no such branch. */
    public boolean finish(BranchId id, boolean commit, Permissions permissions) throws BrokerException, IOException {
        // Even "no such branch" waits for the disk: the manager forgets a branch that another call is still finishing.
        ledger.requireSync();
        Prepared prepared = branches.get(id);
        if (prepared == null) {
            return false;
        }
        if (!prepared.owner().equals(permissions.user())) {
            summarize(id, prepared).checkOpenTo(permissions);
        }
        end(id, prepared, commit);
        return true;
    }

    /** Finishes a prepared branch for an operator, and remembers that if it has a manager to tell. */
    public void decide(BranchId id, boolean commit) throws IOException {
        if (id.isOfBridge()) {
            batches().end(id, commit);
            ledger.requireSync();
            return;
        }
        Prepared prepared = requireNonNull(branches.get(id));
        heuristics.add(new Entry.Heuristic(id, commit, turns.now(), prepared.involvement()));
        ledger.requireSync();
        end(id, prepared, commit);
    }

    /** Forgets a heuristic outcome. */
    public void forget(BranchId id) {
        heuristics.forget(id);
        ledger.requireSync();
    }

    /** Returns null unless an operator has decided the branch. */
    public Entry.@Nullable Heuristic outcomeOf(BranchId id, Permissions permissions) throws BrokerException {
        Entry.Heuristic outcome = heuristics.find(id);
        if (outcome != null) {
            BranchSummary.of(outcome).checkOpenTo(permissions);
        }
        return outcome;
    }

    /** Returns null unless the branch is prepared. */
    public @Nullable BranchSummary findPrepared(BranchId id) {
        if (id.isOfBridge()) {
            return batches().find(id);
        }
        Prepared prepared = branches.get(id);
        return prepared == null ? null : summarize(id, prepared);
    }

    /** Lists the branches that the user may finish or forget, as they will be once the current turn is durable. */
    public List<BranchId> list(Permissions permissions) {
        ledger.requireSync();
        return all().stream()
                .filter(branch -> !branch.id().isOfBridge() && branch.isOpenTo(permissions))
                .map(BranchSummary::id)
                .toList();
    }

    /** Returns the prepared branches, those with a heuristic outcome, and the batches that bridges have left in doubt. */
    public List<BranchSummary> all() {
        return Stream.concat(
                        branches.entrySet().stream().map(branch -> summarize(branch.getKey(), branch.getValue())),
                        Stream.concat(
                                heuristics.all().map(BranchSummary::of),
                                batches == null ? Stream.empty() : batches.all()))
                .toList();
    }

    public int preparedCount() {
        return branches.size();
    }

    /** Counts those that have been prepared for longer than any manager takes to recover. */
    public int overdueCount() {
        return doubts.overdue().size();
    }

    /** Counts the batches that bridges have left in doubt for longer than most outages last. */
    public int overdueBatchCount() {
        return batches == null ? 0 : batches.overdueCount();
    }

    public int heuristicCount() {
        return heuristics.count();
    }

    private BranchSummary summarize(BranchId id, Prepared prepared) {
        return new BranchSummary(id, BranchInfo.State.PREPARED, doubts.since(id), prepared.involvement());
    }

    private void end(BranchId id, Prepared prepared, boolean commit) throws IOException {
        branches.remove(id);
        doubts.end(id);
        capacity.promise(-prepared.transaction().copies());
        prepared.claims().release();
        ledger.remove(prepared.entryKey());
        if (commit) {
            transactions.commit(prepared.transaction());
        } else {
            transactions.rollback(prepared.transaction());
        }
        prepared.transaction().sends().forEach(duplicates::release);
    }

    /** Its commit cannot be refused, so its room is kept from now on. */
    private void add(BranchId id, Prepared prepared) {
        branches.put(id, prepared);
        doubts.begin(id);
        capacity.promise(prepared.transaction().copies());
        prepared.claims().reserve();
    }
}

package io.ferrymq.broker.transaction;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.backlog.Inventory;
import io.ferrymq.broker.backlog.QueuedMessage;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.admin.BranchInfo;
import io.ferrymq.protocol.forwarding.BatchId;
import io.ferrymq.protocol.forwarding.RouteId;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.message.Address;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The batches that bridges have left in doubt, until they come back. Operators see them among the prepared branches, but
 * no transaction manager does. Guarded by {@link Turns}.
 */
public final class HeldBatches {
    /** A branch office's link may well be down for a while. */
    private static final Duration PATIENCE = Duration.ofHours(1);

    private record Held(long entryKey, String owner, List<QueuedMessage> messages) {}

    private final Ledger ledger;
    private final Inventory inventory;
    private final Doubts doubts;
    private final Map<BranchId, Held> batches = new LinkedHashMap<>();

    HeldBatches(Turns turns, Ledger ledger, Inventory inventory) {
        this.ledger = ledger;
        this.inventory = inventory;
        doubts = new Doubts(turns, PATIENCE, HeldBatches::warningOf);
    }

    /** Strict readers wait for its messages, which may yet come back. */
    public void add(long entryKey, Entry.Branch entry, List<QueuedMessage> messages) {
        messages.forEach(QueuedMessage::holdLine);
        batches.put(entry.id(), new Held(entryKey, entry.owner(), messages));
        doubts.begin(entry.id());
    }

    /** Consumes its messages, or puts them back with no attempt counted. */
    public void end(BranchId id, boolean arrived) {
        Held batch = requireNonNull(batches.remove(id));
        doubts.end(id);
        ledger.remove(batch.entryKey());
        batch.messages().forEach(arrived ? inventory::consume : inventory::enqueue);
    }

    @Nullable
    BranchSummary find(BranchId id) {
        return batches.containsKey(id) ? summarize(id) : null;
    }

    Stream<BranchSummary> all() {
        return batches.keySet().stream().map(this::summarize);
    }

    public List<BranchSummary> of(RouteId route) {
        return batches.keySet().stream()
                .filter(id -> {
                    BatchId batch = BatchId.in(id);
                    return batch != null && batch.route().id().equals(route.id());
                })
                .map(this::summarize)
                .toList();
    }

    int overdueCount() {
        return doubts.overdue().size();
    }

    private BranchSummary summarize(BranchId id) {
        Held batch = requireNonNull(batches.get(id));
        List<Address> source = batch.messages().stream()
                .limit(1)
                .map(message -> message.backlog().identity().source())
                .toList();
        return new BranchSummary(
                id,
                BranchInfo.State.PREPARED,
                doubts.since(id),
                new Entry.Involvement(batch.owner(), 0, batch.messages().size(), List.of(), source));
    }

    private static String warningOf(List<BranchId> overdue) {
        return "Batches of bridges have been in doubt for over an hour, and their messages are held back: "
                + overdue.size() + " in all."
                + " A bridge that has lost its link settles them when it is back. If one is gone for good, commit or roll"
                + " back its batches with: java -jar ferry.jar tx";
    }
}

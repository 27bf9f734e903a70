package io.ferrymq.broker.backup;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.salvage.Decoded;
import io.ferrymq.store.Change;
import io.ferrymq.store.table.LongTable;
import java.util.ArrayList;
import java.util.List;

/**
 * Counts a backup's entries, and checks that a broker could start on them. They come in the order of their keys, and
 * refer only to earlier ones. Owned by one thread.
 */
final class Census {
    private final BlockInput input;
    private final LongTable<Void> backlogs = new LongTable<>(0);
    private final LongTable<Void> bodies = new LongTable<>(0);
    private final List<String> branches = new ArrayList<>();
    private long lastKey = Ledger.NO_KEY;
    private int queues;
    private long messages;

    Census(BlockInput input) {
        this.input = input;
    }

    /** Returns what the entry is. */
    Entry count(Change put) throws BadBackupException {
        Decoded decoded = Decoded.of(put);
        if (!decoded.isWellFormed() || put.key() <= lastKey) {
            throw input.damage("the entry " + put.key() + " is malformed");
        }
        lastKey = put.key();
        Entry entry = requireNonNull(decoded.entry());
        if (entry instanceof Entry.Message message) {
            checkBody(message.bodyKey());
            // Without a backlog, it is of a deleted one that the broker had yet to sweep up.
            messages += backlogs.seek(message.backlogKey()) ? 1 : 0;
        } else if (entry instanceof Entry.Body) {
            bodies.insert(put.key());
        } else if (entry instanceof Entry.Queue || entry instanceof Entry.Subscription) {
            backlogs.insert(put.key());
            queues += entry instanceof Entry.Queue ? 1 : 0;
        } else if (entry instanceof Entry.Branch branch) {
            for (Entry.Branch.Send send : branch.sends()) {
                checkBody(send.bodyKey());
            }
            // A bridge settles its own batches, and an operator who committed one might lose its messages.
            if (!branch.id().isOfBridge()) {
                branches.add(branch.id().toString());
            }
        }
        return entry;
    }

    Contents contents(Header header, long bytes) {
        return new Contents(
                header.time(),
                bytes,
                queues,
                backlogs.size() - queues,
                messages,
                List.copyOf(branches),
                header.users().length > 0);
    }

    private void checkBody(long key) throws BadBackupException {
        if (key != Ledger.NO_KEY && !bodies.seek(key)) {
            throw input.damage("the entry " + lastKey + " has no body");
        }
    }
}

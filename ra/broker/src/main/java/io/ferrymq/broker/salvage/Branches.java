package io.ferrymq.broker.salvage;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.protocol.forwarding.BatchId;
import io.ferrymq.protocol.link.BranchId;
import io.ferrymq.protocol.support.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The prepared branches that go into a copy. Owned by its {@link Sieve}. */
final class Branches {
    private final Copy copy;
    private final Report report;
    private final SharedBodies bodies;
    private final Map<Long, String> descriptionsByKey = new TreeMap<>();
    private final Map<BranchId, Long> keysById = new HashMap<>();
    private final Map<Long, Long> keysByReceivedKey = new HashMap<>();

    Branches(Copy copy, Report report, SharedBodies bodies) {
        this.copy = copy;
        this.report = report;
        this.bodies = bodies;
    }

    /** An earlier branch that has the same id, or received one of the same messages, must have ended. */
    void add(long key, Entry.Branch branch, boolean mayHaveEnded) throws IOException {
        String name = nameOf(branch);
        List<Entry.Branch.Send> sends = new ArrayList<>();
        for (Entry.Branch.Send send : branch.sends()) {
            if (bodies.claim(send.bodyKey()) != null) {
                sends.add(send);
            } else {
                report.lost("a message that " + name + " would send to "
                        + Text.quote(send.destination().name()));
            }
        }
        List<Long> receivedKeys = branch.receivedKeys().stream().distinct().toList();
        drop(keysById.put(branch.id(), key));
        for (long receivedKey : receivedKeys) {
            drop(keysByReceivedKey.put(receivedKey, key));
        }
        copy.put(key, new Entry.Branch(branch.id(), branch.owner(), sends, receivedKeys));
        descriptionsByKey.put(
                key,
                name + ", which sends " + Report.count(sends.size(), "message") + " and consumes " + receivedKeys.size()
                        + (mayHaveEnded ? ", and may have ended already" : ""));
    }

    static String nameOf(Entry.Branch branch) {
        BatchId batch = BatchId.in(branch.id());
        return batch == null
                ? "the prepared branch " + branch.id()
                : "a batch of the bridge " + batch.route().bridge();
    }

    void describe() {
        descriptionsByKey.values().forEach(report::holds);
    }

    private void drop(@Nullable Long key) throws IOException {
        if (key != null && descriptionsByKey.remove(key) != null) {
            copy.remove(key);
        }
    }
}

package io.ferrymq.broker.salvage;

import io.ferrymq.store.Change;
import io.ferrymq.store.table.LongTable;
import java.io.IOException;

/** The used idempotency keys that go into a copy. Owned by its {@link Sieve}. */
final class Keys {
    private static final String NOUN = "idempotency key";

    private final Copy copy;
    private final Report report;
    private final LongTable<Void> entryKeys = new LongTable<>(0);

    Keys(Copy copy, Report report) {
        this.copy = copy;
        this.report = report;
    }

    void add(Change entry) throws IOException {
        entryKeys.insert(entry.key());
        copy.add(entry);
    }

    void describe() {
        if (entryKeys.size() > 0) {
            report.holds(Report.count(entryKeys.size(), NOUN));
        }
    }

    /** The key of a lost message would make the broker drop that message when it is sent again. */
    void leaveOut() throws IOException {
        for (long key = LongTable.START; entryKeys.seekAfter(key); key = entryKeys.key()) {
            copy.remove(entryKeys.key());
        }
        if (entryKeys.size() > 0) {
            report.lost(Report.count(entryKeys.size(), NOUN)
                    + ", which a salvage leaves out so that lost messages can be sent again");
        }
    }
}

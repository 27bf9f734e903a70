package io.ferrymq.broker;

import io.ferrymq.broker.ledger.Body;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.store.table.LongTable;

/**
 * The body entries that a {@link Restart} finds. It counts each one's holders before it hands any out, so that only a
 * shared body needs an object to stay in memory. Owned by the first turn.
 */
final class StoredBodies {
    private static final int HOLDERS = 0;
    private static final int FOUND = 1;

    private final LongTable<Body> table = new LongTable<>(2);

    void noteEntry(long key) {
        moveTo(key);
        table.set(FOUND, 1);
    }

    void noteHolder(long key) {
        moveTo(key);
        table.set(HOLDERS, table.get(HOLDERS) + 1);
    }

    /** Returns the body for one of the holders that were noted. */
    Body hold(long key) {
        moveTo(key);
        Body body = table.attachment();
        if (body == null) {
            body = Body.stored(key, Ledger.NO_KEY);
            for (long more = table.get(HOLDERS) - 1; more > 0; more--) {
                table.attach(body.retain());
            }
        }
        return body;
    }

    /** Also checks that each body that is held was found. */
    void removeUnheld(Ledger ledger) {
        for (long key = LongTable.START; table.seekAfter(key); ) {
            key = table.key();
            if (table.get(HOLDERS) == 0) {
                ledger.remove(key);
            } else if (table.get(FOUND) == 0) {
                throw new IllegalStateException("A stored message has no body: entry " + key + " is missing");
            }
        }
    }

    private void moveTo(long key) {
        if (!table.seek(key)) {
            table.insert(key);
            table.set(HOLDERS, 0);
            table.set(FOUND, 0);
        }
    }
}

package io.ferrymq.broker;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.protocol.link.BrokerException;
import org.jspecify.annotations.Nullable;

/**
 * The log of the transaction manager that commits one route's batches. It is in the store, so it always agrees with the
 * broker's prepared branches. A route has one transaction at a time, so this holds one record at most. Each call is a turn.
 */
public final class CommitLog {
    record Kept(long key, Entry.CommitRecord record) {}

    private final Parts parts;
    private final String route;

    CommitLog(Parts parts, String route) {
        this.parts = parts;
        this.route = route;
    }

    /** Returns no bytes if there is no record. */
    public byte[] read() throws BrokerException {
        return parts.turns.query(() -> {
            Kept kept = parts.commitRecords.get(route);
            return kept == null ? new byte[0] : kept.record().bytes().clone();
        });
    }

    /** Replaces the record, and returns once the new one is on the disk. */
    public void write(byte[] bytes) throws BrokerException {
        Entry.CommitRecord record = new Entry.CommitRecord(route, bytes.clone());
        parts.turns
                .run(() -> {
                    keep(parts.ledger.put(record), record);
                    parts.ledger.requireSync();
                })
                .await();
    }

    /** Waits for no sync, so the record may be back after a crash. */
    public void erase() throws BrokerException {
        parts.turns.run(() -> remove(parts.commitRecords.remove(route)));
    }

    /** A salvage can leave two for one route, of which the later counts. */
    void keep(long key, Entry.CommitRecord record) {
        remove(parts.commitRecords.put(route, new Kept(key, record)));
    }

    private void remove(@Nullable Kept kept) {
        if (kept != null) {
            parts.ledger.remove(kept.key());
        }
    }
}

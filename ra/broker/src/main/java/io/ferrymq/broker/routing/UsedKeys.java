package io.ferrymq.broker.routing;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ledger.Alarm;
import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.message.ByteWriter;
import io.ferrymq.protocol.message.Values;
import io.ferrymq.store.Store;
import io.ferrymq.store.table.LongTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.function.LongPredicate;

/**
 * The idempotency keys that messages were sent with, each for the length of the window. A key is a row under its hash,
 * and an entry in the store. Guarded by {@link Turns}.
 */
final class UsedKeys {
    private static final int ENTRY_KEY = 0;

    /** The epoch second, rounded up and without a sign, above the checksum of the content. */
    private static final int TIME_AND_CONTENT = 1;

    /** A sweep visits every row, so it waits until it is worth it. A look-up ignores a row that is too old. */
    private static final int SWEEPS_PER_WINDOW = 32;

    private static final long NEVER = Long.MAX_VALUE;

    private final Store store;
    private final Turns turns;
    private final Ledger ledger;
    private final long windowMillis;
    private final LongPredicate pinned;
    private final LongTable<Void> table = new LongTable<>(2);
    private final Alarm alarm;
    private long sweptThrough = LongTable.START;
    private long earliestEnd = NEVER;
    private long restUntil;

    /** A key whose hash is pinned stays beyond its window. */
    UsedKeys(Store store, Turns turns, Ledger ledger, long windowMillis, LongPredicate pinned) {
        this.store = store;
        this.turns = turns;
        this.ledger = ledger;
        this.windowMillis = windowMillis;
        this.pinned = pinned;
        alarm = turns.newAlarm(this::sweep);
    }

    int size() {
        return table.size();
    }

    OptionalInt contentOf(long hash) {
        return table.seek(hash) && isInForce(turns.now())
                ? OptionalInt.of((int) table.get(TIME_AND_CONTENT))
                : OptionalInt.empty();
    }

    /** The key must have been added in an earlier turn. */
    UUID messageIdOf(long hash) throws IOException {
        byte[] body = table.seek(hash) ? store.readBody(table.get(ENTRY_KEY)) : null;
        return Values.readUuid(ByteBuffer.wrap(requireNonNull(body, "A key that is in use is missing from the store")));
    }

    void add(Fingerprint fingerprint) {
        Entry.UsedKey entry = new Entry.UsedKey(fingerprint.hash(), fingerprint.content(), turns.now());
        ByteWriter body = new ByteWriter(Entry.UsedKey.BODY_BYTES).putUuid(fingerprint.messageId());
        take(ledger.put(entry, List.of(body.view())), entry);
    }

    /** Of two entries for one key, the later counts. */
    void take(long entryKey, Entry.UsedKey entry) {
        if (!table.insert(entry.hash())) {
            ledger.remove(Math.min(entryKey, table.get(ENTRY_KEY)));
            if (entryKey < table.get(ENTRY_KEY)) {
                return;
            }
        }
        long second = (entry.time() + 999) / 1000;
        table.set(ENTRY_KEY, entryKey);
        table.set(TIME_AND_CONTENT, second << Integer.SIZE | Integer.toUnsignedLong(entry.content()));
        if (endOfWindow() < earliestEnd) {
            earliestEnd = endOfWindow();
            alarm.ringBy(nextSweep());
        }
    }

    void forget(long hash) {
        if (table.seek(hash)) {
            removeRow();
        }
    }

    private void sweep() {
        long now = turns.now();
        if (sweptThrough == LongTable.START) {
            if (now < nextSweep()) {
                alarm.ringBy(nextSweep());
                return;
            }
            earliestEnd = NEVER;
        }
        for (int seen = 0; seen < Turns.SLICE; seen++) {
            if (!table.seekAfter(sweptThrough)) {
                sweptThrough = LongTable.START;
                restUntil = now + windowMillis / SWEEPS_PER_WINDOW;
                alarm.ringBy(nextSweep());
                return;
            }
            sweptThrough = table.key();
            if (isInForce(now)) {
                earliestEnd = Math.min(earliestEnd, endOfWindow());
            } else {
                removeRow();
            }
        }
        alarm.ringBy(now);
    }

    private long nextSweep() {
        return Math.max(earliestEnd, restUntil);
    }

    private boolean isInForce(long now) {
        return now < endOfWindow() || pinned.test(table.key());
    }

    private long endOfWindow() {
        return (table.get(TIME_AND_CONTENT) >>> Integer.SIZE) * 1000 + windowMillis;
    }

    private void removeRow() {
        ledger.remove(table.get(ENTRY_KEY));
        table.remove();
    }
}

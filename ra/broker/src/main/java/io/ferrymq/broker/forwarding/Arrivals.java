package io.ferrymq.broker.forwarding;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.broker.ledger.Ledger;
import io.ferrymq.broker.ledger.Turns;
import io.ferrymq.protocol.message.EncodedMessage;
import io.ferrymq.protocol.message.Envelope;
import io.ferrymq.store.table.LongTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.zip.CRC32C;

/**
 * The latest messages that bridges have brought to this broker's topics. Where there are two ways from one broker to
 * another, as round a ring that is bridged both ways, a message comes by each, and only the first counts. Guarded by
 * {@link Turns}.
 */
final class Arrivals {
    /** Roughly what the table and the list take for one message. */
    private static final int ARRIVAL_BYTES = 50;

    /** Enough to find out that there is a second way; most brokers have none, and should not pay for one. */
    private static final int MOST_WHILE_NONE_CAME_TWICE = 100_000;

    /** Spreads a checksum over 64 bits. Like the rest of a fingerprint, it is part of the stored format. */
    private static final long SPREAD = 0x9e3779b97f4a7c15L;

    /** Those of a batch's messages that have not come before, and the fingerprint of each. */
    record Newcomers(List<EncodedMessage> messages, Set<UUID> fingerprints) {}

    /** The fingerprints of one entry, as pairs of numbers. */
    private static final class Lot {
        final long entryKey;
        final long[] halves;

        Lot(long entryKey, int count) {
            this.entryKey = entryKey;
            halves = new long[2 * count];
        }
    }

    private final Ledger ledger;
    private final long most;

    /** A fingerprint's one half is the key, and its other the column. */
    private final LongTable<Void> known = new LongTable<>(1);

    /** Oldest first. */
    private final Deque<Lot> lots = new ArrayDeque<>();

    private long count;
    private boolean someCameTwice;

    Arrivals(Ledger ledger, long indexLimitBytes) {
        this.ledger = ledger;
        most = indexLimitBytes / 8 / ARRIVAL_BYTES;
    }

    Newcomers screen(List<EncodedMessage> messages) {
        Newcomers newcomers = new Newcomers(new ArrayList<>(messages.size()), new LinkedHashSet<>());
        for (EncodedMessage message : messages) {
            UUID fingerprint = fingerprintOf(message);
            if (!isKnown(fingerprint.getLeastSignificantBits(), fingerprint.getMostSignificantBits())
                    && newcomers.fingerprints().add(fingerprint)) {
                newcomers.messages().add(message);
            } else {
                someCameTwice = true;
            }
        }
        return newcomers;
    }

    void remember(Newcomers newcomers) {
        if (newcomers.fingerprints().isEmpty()) {
            return;
        }
        Entry.Arrived entry = new Entry.Arrived(List.copyOf(newcomers.fingerprints()));
        add(ledger.put(entry), entry);
        while (count > (someCameTwice ? most : Math.min(most, MOST_WHILE_NONE_CAME_TWICE))) {
            forget(lots.remove());
        }
    }

    void restore(long entryKey, Entry.Arrived entry) {
        add(entryKey, entry);
        someCameTwice |= count > MOST_WHILE_NONE_CAME_TWICE;
    }

    private void add(long entryKey, Entry.Arrived entry) {
        Lot lot = new Lot(entryKey, entry.fingerprints().size());
        int at = 0;
        for (UUID fingerprint : entry.fingerprints()) {
            long key = keyOf(fingerprint.getLeastSignificantBits());
            known.insert(key);
            known.set(0, fingerprint.getMostSignificantBits());
            lot.halves[at++] = key;
            lot.halves[at++] = fingerprint.getMostSignificantBits();
        }
        lots.add(lot);
        count += entry.fingerprints().size();
    }

    private void forget(Lot lot) {
        for (int at = 0; at < lot.halves.length; at += 2) {
            if (isKnown(lot.halves[at], lot.halves[at + 1])) {
                known.remove();
            }
        }
        count -= lot.halves.length / 2;
        ledger.remove(lot.entryKey);
    }

    private boolean isKnown(long low, long high) {
        return known.seek(keyOf(low)) && known.get(0) == high;
    }

    private static long keyOf(long low) {
        return Math.max(low, LongTable.START + 1);
    }

    /**
     * A sender chooses its IDs, and another's next ones are easy to guess. So the content counts too, or one user could
     * have another's messages dropped.
     */
    private static UUID fingerprintOf(EncodedMessage message) {
        Envelope envelope = message.envelope();
        CRC32C content = new CRC32C();
        message.addContentTo(content);
        long high = envelope.id().getMostSignificantBits()
                ^ Marks.of(envelope.destination())
                ^ (content.getValue() * SPREAD);
        return new UUID(high, envelope.id().getLeastSignificantBits() + high);
    }
}

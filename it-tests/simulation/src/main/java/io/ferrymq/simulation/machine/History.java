package io.ferrymq.simulation.machine;

import static java.util.Objects.requireNonNull;

import io.ferrymq.broker.ledger.Entry;
import io.ferrymq.simulation.support.Event;
import io.ferrymq.simulation.support.Invariant;
import io.ferrymq.simulation.support.Trace;
import io.ferrymq.store.Change;
import io.ferrymq.store.Changes;
import io.ferrymq.store.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The states that the store has been through since the broker started, numbered by step. After a crash it must be in one
 * of them, and which one says exactly what became of the requests that were in flight.
 */
public final class History {
    private final Map<Long, Integer> stepsByState = new HashMap<>(Map.of(0L, 0));
    private final Map<Long, Change> putsByFingerprint = new HashMap<>();
    private final Map<Long, Long> fingerprintsByKey = new TreeMap<>();
    private final List<Long> tickets = new ArrayList<>();

    /** The sum of the live entries' fingerprints. */
    private long state;

    private int syncedSteps;
    private int recoveredSteps;
    private boolean recovering;

    History() {}

    public int steps() {
        return tickets.size();
    }

    public List<Entry> liveEntries() {
        return livePuts().stream()
                .map(put -> Entry.read(ByteBuffer.wrap(put.head())))
                .toList();
    }

    /** In the order of their keys. */
    List<Change> livePuts() {
        return fingerprintsByKey.values().stream().map(this::put).toList();
    }

    /** Returns how many steps the store has called durable. */
    int syncedSteps(long durableTicket) {
        while (!recovering && syncedSteps < steps() && tickets.get(syncedSteps) <= durableTicket) {
            syncedSteps++;
        }
        return syncedSteps;
    }

    byte @Nullable [] body(long key) {
        Long fingerprint = fingerprintsByKey.get(key);
        return fingerprint == null ? null : put(fingerprint).body();
    }

    void add(Changes step, long ticket) {
        for (Change change : step) {
            Long replaced = fingerprintsByKey.remove(change.key());
            state -= replaced == null ? 0 : replaced;
            if (change.isPut()) {
                putsByFingerprint.put(addEntry(change.key(), ByteBuffer.wrap(change.head())), change);
            }
        }
        // What a start writes changes nothing that a client could see, and the start itself may not finish.
        if (!recovering) {
            tickets.add(ticket);
        }
        stepsByState.put(state, recovering ? recoveredSteps : steps());
    }

    /** Finds out which state a store that has just been opened is in. */
    void recover(Store store) throws IOException {
        recovering = true;
        fingerprintsByKey.clear();
        state = 0;
        store.load(this::addEntry);
        Integer step = stepsByState.get(state);
        if (step == null) {
            throw Invariant.STEPS_ARE_ATOMIC.broken(
                    "the store was never in this state since its last start: " + fingerprintsByKey.keySet(), null);
        }
        recoveredSteps = step;
        Invariant.NOTHING_CONFIRMED_IS_LOST.check(
                step >= syncedSteps, () -> syncedSteps + " steps were synced, and the store has " + step);
    }

    /** Begins afresh, now that a start has finished, and returns how many of the earlier steps survived. */
    int restart(Trace trace) {
        trace.noteIf(recoveredSteps < steps(), Event.UNSYNCED_STEPS_LOST);
        trace.noteIf(recoveredSteps > syncedSteps, Event.UNSYNCED_STEPS_SURVIVED);
        recovering = false;
        tickets.clear();
        syncedSteps = 0;
        stepsByState.clear();
        stepsByState.put(state, 0);
        return recoveredSteps;
    }

    private long addEntry(long key, ByteBuffer head) {
        CRC32C checksum = new CRC32C();
        checksum.update(head);
        long fingerprint = new SplittableRandom(key << 32 | checksum.getValue()).nextLong();
        fingerprintsByKey.put(key, fingerprint);
        state += fingerprint;
        return fingerprint;
    }

    private Change put(long fingerprint) {
        return requireNonNull(putsByFingerprint.get(fingerprint));
    }
}
